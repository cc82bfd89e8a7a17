package dev.troupe;

import dev.troupe.types.ArrayType;
import dev.troupe.types.DataType;
import dev.troupe.types.MapType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructType;

/** Draws a schema as Spark's {@code printSchema} does. */
final class SchemaTree {
    private final StringBuilder text = new StringBuilder("root\n");
    private final int levels;

    private SchemaTree(int levels) {
        this.levels = levels > 0 ? levels : Integer.MAX_VALUE;
    }

    static String of(StructType schema, int levels) {
        SchemaTree tree = new SchemaTree(levels);
        tree.children(schema, 0);
        return tree.text.toString();
    }

    private void children(DataType type, int level) {
        if (level == levels) {
            return;
        }
        if (type instanceof StructType struct) {
            struct.fields()
                    .forEach(field ->
                            line(field.name(), field.dataType(), " (nullable = " + field.nullable() + ")", level));
        } else if (type instanceof ArrayType(DataType element)) {
            line("element", element, " (containsNull = true)", level);
        } else if (type instanceof MapType map) {
            line("key", map.keyType(), "", level);
            line("value", map.valueType(), " (valueContainsNull = true)", level);
        }
    }

    private void line(String name, DataType type, String note, int level) {
        String typeName = switch (type) {
            case Primitive.TINYINT -> "byte";
            case Primitive.SMALLINT -> "short";
            case Primitive.INT -> "integer";
            case Primitive.BIGINT -> "long";
            case ArrayType _ -> "array";
            case MapType _ -> "map";
            case StructType _ -> "struct";
            default -> type.simpleString();
        };
        text.append(" |")
                .repeat("    |", level)
                .append("-- ")
                .append(name)
                .append(": ")
                .append(typeName)
                .append(note)
                .append('\n');
        children(type, level + 1);
    }
}
