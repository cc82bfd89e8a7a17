package dev.troupe;

import dev.troupe.text.Suggestions;
import dev.troupe.types.ArrayType;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.MapType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.lang.reflect.Array;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes {@link Decoder}s. All matching of names and types happens here, once, and a mismatch shows before any row is read. */
final class Decoders {
    static final Set<Class<?>> COLLECTIONS = Set.of(List.class, Set.class, Collection.class);

    /** Each can be read as any later one. */
    private static final List<Class<?>> WIDENING =
            List.of(Byte.class, Short.class, Integer.class, Long.class, Float.class, Double.class);

    private Decoders() {}

    /** Reads rows as themselves, as records, or as the value of their one column. */
    @SuppressWarnings({"unchecked", "NullAway"
    }) // The decoder has checked the class, and a NULL in the one column is the caller's null.
    static <T> Function<Row, T> ofRows(Type wanted, StructType schema) {
        if (isWholeRow(wanted)) {
            Decoder decoder = of(wanted, new StructField("row", schema));
            return row -> (T) decoder.decode(row);
        }
        if (schema.size() != 1) {
            throw new TroupeException(
                    ErrorCode.NUM_COLUMNS_MISMATCH,
                    "%d columns cannot be read as one %s. Use a record.".formatted(schema.size(), wanted.getTypeName()),
                    Origin.caller());
        }
        Decoder decoder = of(wanted, schema.field(0));
        return row -> (T) decoder.decode(row.get(0));
    }

    /** The positions of the columns that {@link #ofRows} reads. */
    static List<Integer> columnsRead(Class<?> wanted, StructType schema) {
        return wanted.isRecord()
                ? RecordShape.of(wanted).components().stream()
                        .map(component -> columnOf(component, schema.names()))
                        .distinct()
                        .toList()
                : IntStream.range(0, schema.size()).boxed().toList();
    }

    static Decoder of(Type wanted, StructField field) {
        UnaryOperator<Object> present = conversion(wanted, field);
        if (wanted instanceof Class<?> plain && plain.isPrimitive()) {
            return value -> {
                if (value == null) {
                    throw mismatch(field, "NULL here", wanted);
                }
                return present.apply(value);
            };
        }
        return value -> value == null ? null : present.apply(value);
    }

    private static boolean isWholeRow(Type wanted) {
        return wanted == Row.class || JavaTypes.boxed(wanted).isRecord();
    }

    private static UnaryOperator<Object> conversion(Type wanted, StructField field) {
        Class<?> to = JavaTypes.boxed(wanted);
        DataType type = field.dataType();
        Class<?> from = JavaTypes.classOf(type);
        if (type instanceof StructType struct && to.isRecord()) {
            return record(to, struct);
        }
        if (type instanceof ArrayType(DataType element) && (to.isArray() || COLLECTIONS.contains(to))) {
            return elements(to, of(JavaTypes.argument(wanted, 0), new StructField(field.name(), element)));
        }
        if (type instanceof MapType map && to == Map.class) {
            Decoder keys = of(JavaTypes.argument(wanted, 0), new StructField(field.name(), map.keyType()));
            Decoder values = of(JavaTypes.argument(wanted, 1), new StructField(field.name(), map.valueType()));
            return value -> {
                Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
                ((Map<?, ?>) value).forEach((key, mapped) -> entries.put(keys.decode(key), values.decode(mapped)));
                return entries;
            };
        }
        if (to.isAssignableFrom(from) || type == Primitive.VOID) {
            return UnaryOperator.identity();
        }
        UnaryOperator<Object> scalar = type.isNumeric() ? number(type, to) : other(field, to);
        if (scalar == null) {
            throw mismatch(field, type.sql(), wanted);
        }
        return scalar;
    }

    private static UnaryOperator<Object> record(Class<?> type, StructType struct) {
        RecordShape shape = RecordShape.of(type);
        int[] columns = shape.components().stream()
                .mapToInt(component -> columnOf(component, struct.names()))
                .toArray();
        Decoder[] decoders = new Decoder[columns.length];
        Arrays.setAll(decoders, i -> of(shape.components().get(i).getGenericType(), struct.field(columns[i])));
        return value -> {
            @Nullable Object[] arguments = new Object[columns.length];
            for (int i = 0; i < columns.length; i++) {
                arguments[i] = decoders[i].decode(((Row) value).get(columns[i]));
            }
            return shape.create(arguments);
        };
    }

    private static UnaryOperator<Object> elements(Class<?> to, Decoder element) {
        if (to.isArray()) {
            return value -> {
                List<?> items = (List<?>) value;
                Object array = Array.newInstance(to.getComponentType(), items.size());
                for (int i = 0; i < items.size(); i++) {
                    Array.set(array, i, element.decode(items.get(i)));
                }
                return array;
            };
        }
        return value -> {
            Collection<@Nullable Object> items = to == Set.class ? new LinkedHashSet<>() : new ArrayList<>();
            ((List<?>) value).forEach(item -> items.add(element.decode(item)));
            return items;
        };
    }

    private static @Nullable UnaryOperator<Object> number(DataType type, Class<?> to) {
        if (type instanceof DecimalType decimal) {
            return to == BigInteger.class && decimal.scale() == 0 ? value -> ((BigDecimal) value).toBigInteger() : null;
        }
        if (type.isIntegral() && (to == BigDecimal.class || to == BigInteger.class)) {
            return to == BigDecimal.class
                    ? value -> BigDecimal.valueOf(((Number) value).longValue())
                    : value -> BigInteger.valueOf(((Number) value).longValue());
        }
        if (WIDENING.indexOf(to) < WIDENING.indexOf(JavaTypes.classOf(type))) {
            return null;
        }
        return switch (JavaTypes.of(to)) {
            case Primitive.SMALLINT -> value -> ((Number) value).shortValue();
            case Primitive.INT -> value -> ((Number) value).intValue();
            case Primitive.BIGINT -> value -> ((Number) value).longValue();
            case Primitive.FLOAT -> value -> ((Number) value).floatValue();
            default -> value -> ((Number) value).doubleValue();
        };
    }

    private static @Nullable UnaryOperator<Object> other(StructField field, Class<?> to) {
        Class<?> from = JavaTypes.classOf(field.dataType());
        if (from == String.class && to.isEnum()) {
            Map<String, Object> constants = Stream.of(to.getEnumConstants())
                    .collect(Collectors.toMap(constant -> ((Enum<?>) constant).name(), constant -> constant));
            return value -> {
                Object constant = constants.get((String) value);
                if (constant == null) {
                    throw mismatch(field, "'" + value + "' here", to);
                }
                return constant;
            };
        }
        if (from == String.class && to == UUID.class) {
            return value -> {
                try {
                    return UUID.fromString((String) value);
                } catch (IllegalArgumentException _) {
                    throw mismatch(field, "'" + value + "' here", to);
                }
            };
        }
        if (from == LocalDate.class && to == Date.class) {
            return value -> Date.valueOf((LocalDate) value);
        }
        if (from == Instant.class && to == Timestamp.class) {
            return value -> Timestamp.from((Instant) value);
        }
        if (from == Instant.class && to == OffsetDateTime.class) {
            return value -> ((Instant) value).atOffset(ZoneOffset.UTC);
        }
        return from == Instant.class && to == ZonedDateTime.class
                ? value -> ((Instant) value).atZone(ZoneOffset.UTC)
                : null;
    }

    private static TroupeException mismatch(StructField field, String found, Type wanted) {
        return new TroupeException(
                ErrorCode.DATATYPE_MISMATCH,
                "The column `%s` is %s, which cannot be read as %s."
                        .formatted(field.name(), found, JavaTypes.boxed(wanted).getSimpleName()),
                Origin.caller());
    }

    /** A component takes the column of its name, whatever the case and the underscores. */
    private static int columnOf(RecordComponent component, List<String> names) {
        String name = component.getName();
        int[] matches = IntStream.range(0, names.size())
                .filter(i -> names.contains(name)
                        ? names.get(i).equals(name)
                        : names.get(i).replace("_", "").equalsIgnoreCase(name.replace("_", "")))
                .toArray();
        if (matches.length == 1) {
            return matches[0];
        }
        String owner = component.getDeclaringRecord().getSimpleName() + "." + name;
        throw matches.length == 0
                ? new TroupeException(
                        ErrorCode.UNRESOLVED_COLUMN,
                        "There is no column for " + owner + "." + Suggestions.didYouMean(name, names),
                        Origin.caller())
                : new TroupeException(
                        ErrorCode.AMBIGUOUS_REFERENCE, "Several columns match " + owner + ".", Origin.caller());
    }
}
