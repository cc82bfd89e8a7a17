package dev.troupe.types;

import java.util.List;

/** The columns of a table or a result, in order. */
public record StructType(List<StructField> fields) {
    public StructType {
        fields = List.copyOf(fields);
    }

    public static StructType of(StructField... fields) {
        return new StructType(List.of(fields));
    }

    public int size() {
        return fields.size();
    }

    public StructField field(int index) {
        return fields.get(index);
    }

    public List<String> names() {
        return fields.stream().map(StructField::name).toList();
    }

    public List<DataType> types() {
        return fields.stream().map(StructField::dataType).toList();
    }
}
