package dev.troupe.storage.parquet.write;

import static java.util.Objects.requireNonNull;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.storage.table.ColumnNames;
import dev.troupe.types.ArrayType;
import dev.troupe.types.CharType;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.MapType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;

/** The Parquet schema that columns are stored under. Everything but the keys of maps is optional. */
final class StoredSchema {
    static final int WIDE_DECIMAL_BYTES = 16;

    private static final int INT_DIGITS = 9;

    /** Values with a chunk of their own, under at most these levels. */
    record Leaf(List<String> path, DataType type, Type physical, int definition, int repetition) {}

    private final List<SchemaElement> elements = new ArrayList<>();
    private final List<Leaf> leaves = new ArrayList<>();

    StoredSchema(StructType schema) {
        elements.add(new SchemaElement("schema").setNum_children(schema.size()));
        addFields(schema, List.of(), 0, 0);
    }

    List<SchemaElement> elements() {
        return elements;
    }

    List<Leaf> leaves() {
        return leaves;
    }

    private void addFields(StructType struct, List<String> path, int definition, int repetition) {
        if (struct.size() == 0) {
            throw new TroupeException(
                    ErrorCode.UNSUPPORTED_FEATURE, "Parquet cannot store rows or structs with no fields.");
        }
        ColumnNames.requireDistinct(struct.fields());
        struct.fields().forEach(field -> add(field.name(), field.dataType(), true, path, definition, repetition));
    }

    private void add(
            String name, DataType type, boolean optional, List<String> parent, int outerDefinition, int repetition) {
        SchemaElement element = new SchemaElement(name)
                .setRepetition_type(optional ? FieldRepetitionType.OPTIONAL : FieldRepetitionType.REQUIRED);
        elements.add(element);
        List<String> path = child(parent, name);
        int definition = outerDefinition + (optional ? 1 : 0);
        switch (type) {
            case StructType struct -> {
                element.setNum_children(struct.size());
                addFields(struct, path, definition, repetition);
            }
            case ArrayType array -> {
                element.setNum_children(1)
                        .setConverted_type(ConvertedType.LIST)
                        .setLogicalType(LogicalType.LIST(new ListType()));
                add("element", array.elementType(), true, addRepeated("list", 1, path), definition + 1, repetition + 1);
            }
            case MapType map -> {
                element.setNum_children(1)
                        .setConverted_type(ConvertedType.MAP)
                        .setLogicalType(LogicalType.MAP(new org.apache.parquet.format.MapType()));
                List<String> entry = addRepeated("key_value", 2, path);
                add("key", map.keyType(), false, entry, definition + 1, repetition + 1);
                add("value", map.valueType(), true, entry, definition + 1, repetition + 1);
            }
            case Primitive _, DecimalType _, CharType _, IntervalType _ ->
                leaves.add(new Leaf(
                        path,
                        type,
                        requireNonNull(annotate(element, type, path.getFirst()).getType()),
                        definition,
                        repetition));
        }
    }

    private List<String> addRepeated(String name, int children, List<String> parent) {
        elements.add(new SchemaElement(name)
                .setRepetition_type(FieldRepetitionType.REPEATED)
                .setNum_children(children));
        return child(parent, name);
    }

    private static List<String> child(List<String> parent, String name) {
        return Stream.concat(parent.stream(), Stream.of(name)).toList();
    }

    private static SchemaElement annotate(SchemaElement element, DataType type, String column) {
        return switch (type) {
            case DecimalType(int precision, int scale) -> {
                if (Lane.mayBeWide(type)) {
                    element.setType(Type.FIXED_LEN_BYTE_ARRAY).setType_length(WIDE_DECIMAL_BYTES);
                } else {
                    element.setType(precision <= INT_DIGITS ? Type.INT32 : Type.INT64);
                }
                yield element.setConverted_type(ConvertedType.DECIMAL)
                        .setPrecision(precision)
                        .setScale(scale)
                        .setLogicalType(
                                LogicalType.DECIMAL(new org.apache.parquet.format.DecimalType(scale, precision)));
            }
            case IntervalType interval -> element.setType(interval.isYearMonth() ? Type.INT32 : Type.INT64);
            case CharType _ -> annotate(element, Primitive.STRING, column);
            case Primitive.BOOLEAN -> element.setType(Type.BOOLEAN);
            case Primitive.TINYINT -> small(element, ConvertedType.INT_8, Byte.SIZE);
            case Primitive.SMALLINT -> small(element, ConvertedType.INT_16, Short.SIZE);
            case Primitive.INT -> element.setType(Type.INT32);
            case Primitive.BIGINT -> element.setType(Type.INT64);
            case Primitive.FLOAT -> element.setType(Type.FLOAT);
            case Primitive.DOUBLE -> element.setType(Type.DOUBLE);
            case Primitive.STRING ->
                element.setType(Type.BYTE_ARRAY)
                        .setConverted_type(ConvertedType.UTF8)
                        .setLogicalType(LogicalType.STRING(new StringType()));
            case Primitive.BINARY -> element.setType(Type.BYTE_ARRAY);
            case Primitive.DATE ->
                element.setType(Type.INT32)
                        .setConverted_type(ConvertedType.DATE)
                        .setLogicalType(LogicalType.DATE(new DateType()));
            case Primitive.TIMESTAMP -> timestamp(element, true).setConverted_type(ConvertedType.TIMESTAMP_MICROS);
            case Primitive.TIMESTAMP_NTZ -> timestamp(element, false);
            case Primitive.VOID ->
                throw new TroupeException(
                        ErrorCode.UNSUPPORTED_FEATURE,
                        "The column `%s` is a bare NULL, which has no type to be stored as. Cast it to one."
                                .formatted(column));
            case ArrayType _, MapType _, StructType _ -> throw new IllegalArgumentException(type + " is no leaf");
        };
    }

    private static SchemaElement small(SchemaElement element, ConvertedType converted, int bits) {
        return element.setType(Type.INT32)
                .setConverted_type(converted)
                .setLogicalType(LogicalType.INTEGER(new IntType((byte) bits, true)));
    }

    private static SchemaElement timestamp(SchemaElement element, boolean isInstant) {
        return element.setType(Type.INT64)
                .setLogicalType(
                        LogicalType.TIMESTAMP(new TimestampType(isInstant, TimeUnit.MICROS(new MicroSeconds()))));
    }
}
