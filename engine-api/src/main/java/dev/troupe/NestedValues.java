package dev.troupe;

import dev.troupe.types.ArrayType;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.MapType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.lang.reflect.Array;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns a program's collections, arrays, maps, rows and records into SQL's arrays, maps and structs. */
final class NestedValues {
    private NestedValues() {}

    /** The type of a nested value, or null for any other. */
    static @Nullable DataType typeOf(Object value) {
        Collection<?> elements = elements(value);
        if (elements != null) {
            return new ArrayType(common(elements));
        }
        return switch (value) {
            case Map<?, ?> map -> new MapType(common(map.keySet()), common(map.values()));
            case Row row -> row.schema().queried();
            case Record record -> {
                List<RecordComponent> components =
                        RecordShape.of(record.getClass()).components();
                Row values = RecordShape.values(record);
                yield new StructType(IntStream.range(0, values.size())
                        .mapToObj(i -> new StructField(
                                components.get(i).getName(),
                                JavaValues.literal(values.get(i)).type()))
                        .toList());
            }
            default -> null;
        };
    }

    /** The value as a {@link Row} holds it, with all its parts checked; null if it is not of the field's kind. */
    static @Nullable Object checked(Object value, StructField field) {
        Collection<?> elements = elements(value);
        if (field.dataType() instanceof ArrayType(DataType element) && elements != null) {
            return elements.stream()
                    .map(item -> JavaValues.checked(item, new StructField(field.name(), element)))
                    .toList();
        }
        if (field.dataType() instanceof MapType type && value instanceof Map<?, ?> map) {
            Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
            map.forEach((key, mapped) -> entries.put(
                    JavaValues.checked(key, new StructField(field.name() + ".key", type.keyType(), false)),
                    JavaValues.checked(mapped, new StructField(field.name() + ".value", type.valueType()))));
            if (entries.size() < map.size()) {
                throw new TroupeException(
                        ErrorCode.DUPLICATED_MAP_KEY,
                        "Two keys of a map in `%s` are equal as %s."
                                .formatted(field.name(), type.keyType().sql()),
                        Origin.caller());
            }
            return Collections.unmodifiableMap(entries);
        }
        if (field.dataType() instanceof StructType type && value instanceof Record record) {
            return JavaValues.checked(RecordShape.values(record), type);
        }
        return field.dataType() instanceof StructType type && value instanceof Row row
                ? JavaValues.checked(row, type)
                : null;
    }

    private static @Nullable Collection<?> elements(Object value) {
        if (value.getClass().isArray() && !(value instanceof byte[])) {
            return IntStream.range(0, Array.getLength(value))
                    .mapToObj(i -> Array.get(value, i))
                    .toList();
        }
        return value instanceof Collection<?> collection ? collection : null;
    }

    private static DataType common(Collection<?> values) {
        return values.stream()
                .map(value -> JavaValues.literal(value).type())
                .reduce(Primitive.VOID, NestedValues::merge);
    }

    /** Fills in what one value leaves open: the type of a NULL, or the digits of a decimal. A conflict shows in the check. */
    private static DataType merge(DataType first, DataType second) {
        if (first instanceof DecimalType a && second instanceof DecimalType b) {
            int scale = Math.max(a.scale(), b.scale());
            return new DecimalType(Math.max(a.precision() - a.scale(), b.precision() - b.scale()) + scale, scale);
        }
        if (first.getClass() == second.getClass()
                && first.isNested()
                && first.children().size() == second.children().size()) {
            return first.withChildren(IntStream.range(0, first.children().size())
                    .mapToObj(i ->
                            merge(first.children().get(i), second.children().get(i)))
                    .toList());
        }
        return first == Primitive.VOID ? second : first;
    }
}
