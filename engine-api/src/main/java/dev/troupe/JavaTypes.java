package dev.troupe;

import dev.troupe.types.ArrayType;
import dev.troupe.types.CharType;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.MapType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.lang.invoke.MethodType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** The SQL types of the Java types that a program declares. */
public final class JavaTypes {
    /** As in Spark. */
    private static final DecimalType ANY_DECIMAL = new DecimalType(38, 18);

    private static final Map<Class<?>, DataType> SCALARS = Map.ofEntries(
            Map.entry(Boolean.class, Primitive.BOOLEAN),
            Map.entry(Byte.class, Primitive.TINYINT),
            Map.entry(Short.class, Primitive.SMALLINT),
            Map.entry(Integer.class, Primitive.INT),
            Map.entry(Long.class, Primitive.BIGINT),
            Map.entry(Float.class, Primitive.FLOAT),
            Map.entry(Double.class, Primitive.DOUBLE),
            Map.entry(BigDecimal.class, ANY_DECIMAL),
            Map.entry(BigInteger.class, new DecimalType(38, 0)),
            Map.entry(String.class, Primitive.STRING),
            Map.entry(UUID.class, Primitive.STRING),
            Map.entry(byte[].class, Primitive.BINARY),
            Map.entry(LocalDate.class, Primitive.DATE),
            Map.entry(Date.class, Primitive.DATE),
            Map.entry(Instant.class, Primitive.TIMESTAMP),
            Map.entry(Timestamp.class, Primitive.TIMESTAMP),
            Map.entry(OffsetDateTime.class, Primitive.TIMESTAMP),
            Map.entry(ZonedDateTime.class, Primitive.TIMESTAMP),
            Map.entry(LocalDateTime.class, Primitive.TIMESTAMP_NTZ),
            Map.entry(Period.class, IntervalType.YEAR_TO_MONTH),
            Map.entry(Duration.class, IntervalType.DAY_TO_SECOND));

    private JavaTypes() {}

    /** A column for each component of a record, or else the one column {@code value}. */
    static StructType columns(Type type) {
        DataType sql = of(type);
        return sql instanceof StructType struct ? struct : StructType.of(new StructField("value", sql.queried()));
    }

    static DataType of(Type type) {
        return of(type, List.of());
    }

    /** The one SQL type whose values a function can take as this class, or VOID if there are several or none. */
    public static DataType ofParameter(Class<?> type) {
        return SCALARS.get(type) instanceof Primitive sql
                        && (classOf(sql) == type || type == Date.class || type == Timestamp.class)
                ? sql
                : Primitive.VOID;
    }

    /** Empty if the type has no counterpart. */
    static Optional<DataType> find(Type type) {
        try {
            return Optional.of(of(type));
        } catch (TroupeException _) {
            return Optional.empty();
        }
    }

    /** The class of a type's values in a {@link Row}. */
    static Class<?> classOf(DataType type) {
        return switch (type) {
            case Primitive primitive ->
                switch (primitive) {
                    case VOID -> Void.class;
                    case BOOLEAN -> Boolean.class;
                    case TINYINT -> Byte.class;
                    case SMALLINT -> Short.class;
                    case INT -> Integer.class;
                    case BIGINT -> Long.class;
                    case FLOAT -> Float.class;
                    case DOUBLE -> Double.class;
                    case STRING -> String.class;
                    case BINARY -> byte[].class;
                    case DATE -> LocalDate.class;
                    case TIMESTAMP -> Instant.class;
                    case TIMESTAMP_NTZ -> LocalDateTime.class;
                };
            case DecimalType _ -> BigDecimal.class;
            case CharType _ -> String.class;
            case IntervalType interval -> interval.isYearMonth() ? Period.class : Duration.class;
            case ArrayType _ -> List.class;
            case MapType _ -> Map.class;
            case StructType _ -> Row.class;
        };
    }

    /** The class without its type arguments, and boxed. */
    static Class<?> boxed(Type type) {
        return switch (type) {
            case Class<?> plain -> MethodType.methodType(plain).wrap().returnType();
            case ParameterizedType generic -> boxed(generic.getRawType());
            default -> Object.class;
        };
    }

    /** The type of an array's elements, or a type argument; {@code Object} if it is not given. */
    static Type argument(Type type, int position) {
        if (type instanceof Class<?> array && array.isArray()) {
            return array.getComponentType();
        }
        return type instanceof ParameterizedType generic ? generic.getActualTypeArguments()[position] : Object.class;
    }

    private static DataType of(Type type, List<Class<?>> enclosing) {
        Class<?> raw = boxed(type);
        DataType scalar = raw.isEnum() ? Primitive.STRING : SCALARS.get(raw);
        if (scalar != null) {
            return scalar;
        }
        if (raw.isArray() || Decoders.COLLECTIONS.contains(raw)) {
            return new ArrayType(of(argument(type, 0), enclosing).queried());
        }
        if (raw == Map.class) {
            return new MapType(
                    of(argument(type, 0), enclosing).queried(),
                    of(argument(type, 1), enclosing).queried());
        }
        if (raw.isRecord() && !enclosing.contains(raw)) {
            List<Class<?>> within =
                    Stream.concat(enclosing.stream(), Stream.<Class<?>>of(raw)).toList();
            return new StructType(RecordShape.of(raw).components().stream()
                    .map(component -> new StructField(
                            component.getName(),
                            of(component.getGenericType(), within).queried(),
                            !component.getType().isPrimitive()))
                    .toList());
        }
        throw new TroupeException(
                ErrorCode.DATATYPE_MISMATCH,
                "%s%s has no SQL type%s."
                        .formatted(
                                type.getTypeName(),
                                enclosing.isEmpty()
                                        ? ""
                                        : " in " + enclosing.getLast().getSimpleName(),
                                raw.isRecord()
                                        ? ", since it holds itself"
                                        : ". Use a record, a list, a map or a plain value"),
                Origin.caller());
    }
}
