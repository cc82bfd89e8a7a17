package dev.troupe;

import dev.troupe.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * One row of a result. Values are {@code Boolean}, {@code Byte}, {@code Short}, {@code Integer}, {@code Long},
 * {@code Float}, {@code Double}, {@code BigDecimal}, {@code String}, {@code byte[]}, {@code LocalDate},
 * {@code Instant}, {@code LocalDateTime}, {@code Period} or {@code Duration}, according to the column's type.
 */
public final class Row {
    private final StructType schema;
    private final @Nullable Object[] values;

    /** A row that takes over {@code values}, which hold one value for each field. */
    public Row(StructType schema, @Nullable Object[] values) {
        this.schema = schema;
        this.values = values;
    }

    public StructType schema() {
        return schema;
    }

    public int size() {
        return values.length;
    }

    public @Nullable Object get(int index) {
        return values[index];
    }
}
