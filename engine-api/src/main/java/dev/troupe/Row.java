package dev.troupe;

import dev.troupe.text.Suggestions;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One row of a result. Values are {@code Boolean}, {@code Byte}, {@code Short}, {@code Integer}, {@code Long},
 * {@code Float}, {@code Double}, {@code BigDecimal}, {@code String}, {@code byte[]}, {@code LocalDate},
 * {@code Instant}, {@code LocalDateTime}, {@code Period}, {@code Duration}, {@code List}, {@code Map} or
 * {@code Row}, according to the column's type.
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

    /** The same as {@link #size}. */
    public int length() {
        return values.length;
    }

    /** Whether any value is NULL. */
    public boolean anyNull() {
        return Arrays.asList(values).contains(null);
    }

    /** The position of the column with this name. */
    public int fieldIndex(String name) {
        for (int i = 0; i < schema.size(); i++) {
            if (schema.field(i).name().equals(name)) {
                return i;
            }
        }
        List<String> names = schema.names();
        return IntStream.range(0, names.size())
                .boxed()
                .filter(i -> names.get(i).equalsIgnoreCase(name))
                .findFirst()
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

    /** A {@code DATE} as JDBC's class, or null. */
    public java.sql.@Nullable Date getDate(int index) {
        LocalDate date = getLocalDate(index);
        return date == null ? null : java.sql.Date.valueOf(date);
    }

    /** A {@code TIMESTAMP} as JDBC's class, or null. */
    public @Nullable Timestamp getTimestamp(int index) {
        Instant instant = getInstant(index);
        return instant == null ? null : Timestamp.from(instant);
    }

    /** A {@code TIMESTAMP_NTZ}, or null. */
    public @Nullable LocalDateTime getLocalDateTime(int index) {
        return optional(index, LocalDateTime.class);
    }

    /** The named columns' values, in that order. */
    public Map<String, @Nullable Object> getValuesMap(List<String> names) {
        Map<String, @Nullable Object> named = new LinkedHashMap<>();
        names.forEach(name -> named.put(name, get(fieldIndex(name))));
        return named;
    }

    /** The values, as a list that cannot be changed. */
    public List<@Nullable Object> toList() {
        return Collections.<@Nullable Object>unmodifiableList(Arrays.<@Nullable Object>asList(values));
    }

    /** The values, with nothing between them. */
    public String mkString() {
        return mkString("");
    }

    /** The values, with {@code separator} between them, after {@code start} and before {@code end}. */
    public String mkString(String start, String separator, String end) {
        return start + mkString(separator) + end;
    }

    /** An {@code ARRAY}, or null. */
    public <T> @Nullable List<T> getList(int index) {
        return optional(index, List.class) == null ? null : getAs(index);
    }

    /** A {@code MAP}, or null. */
    public <K, V> @Nullable Map<K, V> getJavaMap(int index) {
        return optional(index, Map.class) == null ? null : getAs(index);
    }

    /** A {@code STRUCT}, or null. */
    public @Nullable Row getStruct(int index) {
        return optional(index, Row.class);
    }

    /** The values, with {@code separator} between them. */
    public String mkString(String separator) {
        return Arrays.stream(values)
                .map(value -> value instanceof byte[] bytes ? Arrays.toString(bytes) : String.valueOf(value))
                .collect(Collectors.joining(separator));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Row row && Objects.equals(content(this), content(row));
    }

    @Override
    public int hashCode() {
        return Objects.hashCode(content(this));
    }

    /** A value in a form that is equal by content, which a byte array at any depth is not. */
    private static @Nullable Object content(@Nullable Object value) {
        return switch (value) {
            case byte[] bytes -> ByteBuffer.wrap(bytes);
            case Row row -> content(Arrays.asList(row.values));
            case List<?> list -> list.stream().map(Row::content).toList();
            case Map<?, ?> map ->
                map.entrySet().stream()
                        .map(entry -> content(Arrays.asList(entry.getKey(), entry.getValue())))
                        .collect(Collectors.toSet());
            case null, default -> value;
        };
    }

    @Override
    public String toString() {
        return "[" + mkString(",") + "]";
    }

    private <T> @Nullable T optional(int index, Class<T> type) {
        return values[index] == null ? null : required(index, type);
    }

    private <T> T required(int index, Class<T> type) {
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
