package dev.troupe.types;

/** One column of a schema. */
public record StructField(String name, DataType dataType, boolean nullable) {
    public StructField(String name, DataType dataType) {
        this(name, dataType, true);
    }
}
