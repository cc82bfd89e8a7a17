package dev.troupe;

import dev.troupe.text.Suggestions;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One row of a result. Values are {@code Boolean}, {@code Byte}, {@code Short}, {@code Integer}, {@code Long},
 * {@code Float}, {@code Double}, {@code BigDecimal}, {@code String}, {@code byte[]}, {@code LocalDate},
 * {@code Instant}, {@code LocalDateTime}, {@code Period} or {@code Duration}, according to the column's type.
 * Columns count from 0. Rows are equal if their values are.
 */
public final class Row {
    private final StructType schema;
    private final @Nullable Object[] values;

    /** A row that takes over {@code values}, which hold one value for each field. */
    public Row(StructType schema, @Nullable Object[] values) {
        this.schema = schema;
        this.values = values;
    }

    /** The row's columns. */
    public StructType schema() {
        return schema;
    }

    /** The number of columns. */
    public int size() {
        return values.length;
    }

    /** The position of the column with this name. */
    public int fieldIndex(String name) {
        List<String> names = schema.names();
        return IntStream.range(0, names.size())
                .boxed()
                .filter(i -> names.get(i).equalsIgnoreCase(name))
                .min(Comparator.comparing(i -> !names.get(i).equals(name)))
                .orElseThrow(() -> new TroupeException(
                        ErrorCode.UNRESOLVED_COLUMN,
                        "The row has no column `" + name + "`." + Suggestions.didYouMean(name, names),
                        Origin.caller()));
    }

    /** The value, or null. */
    public @Nullable Object get(int index) {
        return values[index];
    }

    /** The value, or null, as whatever class the caller expects. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public <T> @Nullable T getAs(int index) {
        return (T) values[index];
    }

    /** The named column's value, or null, as whatever class the caller expects. */
    @SuppressWarnings("TypeParameterUnusedInFormals")
    public <T> @Nullable T getAs(String name) {
        return getAs(fieldIndex(name));
    }

    /** Whether the value is NULL. */
    public boolean isNullAt(int index) {
        return values[index] == null;
    }

    /** A {@code BOOLEAN} that is not NULL. */
    public boolean getBoolean(int index) {
        return required(index, Boolean.class);
    }

    /** A {@code TINYINT} that is not NULL. */
    public byte getByte(int index) {
        return required(index, Byte.class);
    }

    /** A {@code SMALLINT} that is not NULL. */
    public short getShort(int index) {
        return required(index, Short.class);
    }

    /** An {@code INT} that is not NULL. */
    public int getInt(int index) {
        return required(index, Integer.class);
    }

    /** A {@code BIGINT} that is not NULL. */
    public long getLong(int index) {
        return required(index, Long.class);
    }

    /** A {@code FLOAT} that is not NULL. */
    public float getFloat(int index) {
        return required(index, Float.class);
    }

    /** A {@code DOUBLE} that is not NULL. */
    public double getDouble(int index) {
        return required(index, Double.class);
    }

    /** A {@code DECIMAL}, or null. */
    public @Nullable BigDecimal getDecimal(int index) {
        return optional(index, BigDecimal.class);
    }

    /** A {@code STRING}, or null. */
    public @Nullable String getString(int index) {
        return optional(index, String.class);
    }

    /** A {@code DATE}, or null. */
    public @Nullable LocalDate getLocalDate(int index) {
        return optional(index, LocalDate.class);
    }

    /** A {@code TIMESTAMP}, or null. */
    public @Nullable Instant getInstant(int index) {
        return optional(index, Instant.class);
    }

    /** The values, with {@code separator} between them. */
    public String mkString(String separator) {
        return Arrays.stream(values)
                .map(value -> value instanceof byte[] bytes ? Arrays.toString(bytes) : String.valueOf(value))
                .collect(Collectors.joining(separator));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Row row && Arrays.deepEquals(values, row.values);
    }

    @Override
    public int hashCode() {
        return Arrays.deepHashCode(values);
    }

    @Override
    public String toString() {
        return "[" + mkString(",") + "]";
    }

    private <T> @Nullable T optional(int index, Class<T> type) {
        return values[index] == null ? null : required(index, type);
    }

    <T> T required(int index, Class<T> type) {
        Object value = values[index];
        if (value == null || !type.isInstance(value)) {
            StructField field = schema.field(index);
            throw new TroupeException(
                    ErrorCode.DATATYPE_MISMATCH,
                    "The column `%s` is %s, which cannot be read as %s."
                            .formatted(
                                    field.name(),
                                    value == null
                                            ? "NULL here"
                                            : field.dataType().sql(),
                                    type.getSimpleName()),
                    Origin.caller());
        }
        return type.cast(value);
    }
}
