package dev.troupe;

import dev.troupe.types.ArrayType;
import dev.troupe.types.DataType;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** Puts the columns of two DataFrames, and the fields of their structs, in one order by name. */
final class NameAlignment {
    private NameAlignment() {}

    /** The left fields, and then those that only the right has. Only its names and its nesting count. */
    static StructType shape(StructType left, StructType right, boolean allowMissing) {
        Map<String, StructField> own = byName(left);
        Map<String, StructField> others = byName(right);
        Map<String, StructField> all = new LinkedHashMap<>(own);
        others.forEach((key, other) -> all.merge(
                key,
                other,
                (first, second) ->
                        new StructField(first.name(), shapeOf(first.dataType(), second.dataType(), allowMissing))));
        all.forEach((key, field) -> {
            if (!allowMissing && !(own.containsKey(key) && others.containsKey(key))) {
                throw new TroupeException(
                        ErrorCode.UNRESOLVED_COLUMN,
                        "Only one side of unionByName has `%s`. Pass true to make it NULL on the other."
                                .formatted(field.name()),
                        Origin.caller());
            }
        });
        return new StructType(List.copyOf(all.values()));
    }

    static DataFrame aligned(DataFrame frame, StructType shape) {
        return frame.select(fields(frame.schema(), shape, Column::exactly));
    }

    private static DataType shapeOf(DataType left, DataType right, boolean allowMissing) {
        if (left instanceof StructType first && right instanceof StructType second) {
            return shape(first, second, allowMissing);
        }
        return left instanceof ArrayType(DataType first) && right instanceof ArrayType(DataType second)
                ? new ArrayType(shapeOf(first, second, allowMissing))
                : left;
    }

    private static Column[] fields(StructType own, StructType shape, Function<String, Column> access) {
        Map<String, StructField> present = byName(own);
        return shape.fields().stream()
                .map(wanted -> {
                    StructField field = present.get(wanted.name().toLowerCase(Locale.ROOT));
                    return (field == null
                                    ? functions.lit(null).cast(wanted.dataType())
                                    : value(access.apply(field.name()), field.dataType(), wanted.dataType()))
                            .as(wanted.name());
                })
                .toArray(Column[]::new);
    }

    private static Column value(Column value, DataType own, DataType shape) {
        if (own.equals(shape) || !own.contains(StructType.class::isInstance)) {
            return value;
        }
        if (own instanceof StructType struct && shape instanceof StructType wanted) {
            return functions.when(value.isNotNull(), functions.struct(fields(struct, wanted, value::getField)));
        }
        return own instanceof ArrayType(DataType element) && shape instanceof ArrayType(DataType wanted)
                ? functions.transform(value, item -> value(item, element, wanted))
                : value;
    }

    private static Map<String, StructField> byName(StructType struct) {
        Map<String, StructField> fields = new LinkedHashMap<>();
        for (StructField field : struct.fields()) {
            if (fields.put(field.name().toLowerCase(Locale.ROOT), field) != null) {
                throw new TroupeException(
                        ErrorCode.COLUMN_ALREADY_EXISTS,
                        "A side of unionByName has `" + field.name() + "` twice.",
                        Origin.caller());
            }
        }
        return fields;
    }
}
