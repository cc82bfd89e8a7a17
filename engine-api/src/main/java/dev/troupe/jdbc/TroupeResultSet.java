package dev.troupe.jdbc;

import dev.troupe.ErrorCode;
import dev.troupe.Row;
import dev.troupe.TroupeException;
import dev.troupe.text.Suggestions;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Date;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Calendar;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A forward-only, read-only cursor. {@code getString} gives any value as Spark's SQL shell prints it. */
final class TroupeResultSet extends UnsupportedResultSet {
    private final @Nullable TroupeStatement statement;
    private final StructType schema;
    private final RowSupply rows;
    private final long maxRows;
    private final ZoneId zone;
    private final Map<String, Integer> columnsByLabel = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private @Nullable Row first;
    private @Nullable Row current;
    private long position;
    private boolean wasNull;
    private boolean closed;

    /** A cursor over at most {@code maxRows} rows, unless that is 0. It waits for the first. */
    TroupeResultSet(@Nullable TroupeStatement statement, StructType schema, RowSupply rows, int maxRows, ZoneId zone)
            throws SQLException {
        this.statement = statement;
        this.schema = schema;
        this.rows = rows;
        this.maxRows = maxRows > 0 ? maxRows : Long.MAX_VALUE;
        this.zone = zone;
        IntStream.range(0, schema.size())
                .forEach(i -> columnsByLabel.putIfAbsent(schema.field(i).name(), i + 1));
        first = rows.next();
    }

    @Override
    public boolean next() throws SQLException {
        Errors.requireOpen(closed, "result set");
        current = position == 0 ? first : current != null && position < maxRows ? rows.next() : null;
        first = null;
        if (current == null) {
            rows.close();
            return false;
        }
        position++;
        return true;
    }

    @Override
    public int findColumn(String label) throws SQLException {
        Integer column = columnsByLabel.get(label);
        if (column == null) {
            throw Errors.of(new TroupeException(
                    ErrorCode.UNRESOLVED_COLUMN,
                    "The result has no column `" + label + "`." + Suggestions.didYouMean(label, schema.names())));
        }
        return column;
    }

    @Override
    public @Nullable Array getArray(int column) throws SQLException {
        return getObject(column, Array.class);
    }

    @Override
    public @Nullable Array getArray(String label) throws SQLException {
        return getObject(label, Array.class);
    }

    @Override
    public @Nullable Object getObject(int column) throws SQLException {
        return getObject(
                column,
                JdbcType.of(ColumnsMetaData.field(schema, column).dataType()).javaClass());
    }

    @Override
    public <T> @Nullable T getObject(int column, Class<T> type) throws SQLException {
        Errors.requireOpen(closed, "result set");
        if (current == null) {
            throw new SQLException("The cursor is not on a row.", "24000");
        }
        StructField field = ColumnsMetaData.field(schema, column);
        Object value = current.get(column - 1);
        wasNull = value == null;
        return value == null ? null : Conversions.convert(value, field, type, zone);
    }

    @Override
    public <T> @Nullable T getObject(String label, Class<T> type) throws SQLException {
        return getObject(findColumn(label), type);
    }

    @Override
    public @Nullable Object getObject(String label) throws SQLException {
        return getObject(findColumn(label));
    }

    @Override
    public boolean getBoolean(int column) throws SQLException {
        return Objects.requireNonNullElse(getObject(column, Boolean.class), false);
    }

    @Override
    public boolean getBoolean(String label) throws SQLException {
        return getBoolean(findColumn(label));
    }

    @Override
    public byte getByte(int column) throws SQLException {
        return Objects.requireNonNullElse(getObject(column, Byte.class), (byte) 0);
    }

    @Override
    public byte getByte(String label) throws SQLException {
        return getByte(findColumn(label));
    }

    @Override
    public short getShort(int column) throws SQLException {
        return Objects.requireNonNullElse(getObject(column, Short.class), (short) 0);
    }

    @Override
    public short getShort(String label) throws SQLException {
        return getShort(findColumn(label));
    }

    @Override
    public int getInt(int column) throws SQLException {
        return Objects.requireNonNullElse(getObject(column, Integer.class), 0);
    }

    @Override
    public int getInt(String label) throws SQLException {
        return getInt(findColumn(label));
    }

    @Override
    public long getLong(int column) throws SQLException {
        return Objects.requireNonNullElse(getObject(column, Long.class), 0L);
    }

    @Override
    public long getLong(String label) throws SQLException {
        return getLong(findColumn(label));
    }

    @Override
    public float getFloat(int column) throws SQLException {
        return Objects.requireNonNullElse(getObject(column, Float.class), 0f);
    }

    @Override
    public float getFloat(String label) throws SQLException {
        return getFloat(findColumn(label));
    }

    @Override
    public double getDouble(int column) throws SQLException {
        return Objects.requireNonNullElse(getObject(column, Double.class), 0.0);
    }

    @Override
    public double getDouble(String label) throws SQLException {
        return getDouble(findColumn(label));
    }

    @Override
    public @Nullable String getString(int column) throws SQLException {
        return getObject(column, String.class);
    }

    @Override
    public @Nullable String getString(String label) throws SQLException {
        return getString(findColumn(label));
    }

    @Override
    public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
        return getObject(column, BigDecimal.class);
    }

    @Override
    public @Nullable BigDecimal getBigDecimal(String label) throws SQLException {
        return getBigDecimal(findColumn(label));
    }

    @Override
    public byte @Nullable [] getBytes(int column) throws SQLException {
        return getObject(column, byte[].class);
    }

    @Override
    public byte @Nullable [] getBytes(String label) throws SQLException {
        return getBytes(findColumn(label));
    }

    @Override
    public @Nullable Date getDate(int column) throws SQLException {
        return getObject(column, Date.class);
    }

    @Override
    public @Nullable Date getDate(String label) throws SQLException {
        return getDate(findColumn(label));
    }

    @Override
    public @Nullable Timestamp getTimestamp(int column) throws SQLException {
        return getObject(column, Timestamp.class);
    }

    @Override
    public @Nullable Timestamp getTimestamp(String label) throws SQLException {
        return getTimestamp(findColumn(label));
    }

    @Override
    public @Nullable Date getDate(int column, @Nullable Calendar calendar) throws SQLException {
        LocalDate date = getObject(column, LocalDate.class);
        return date == null || calendar == null
                ? getDate(column)
                : new Date(date.atStartOfDay(calendar.getTimeZone().toZoneId())
                        .toInstant()
                        .toEpochMilli());
    }

    @Override
    public @Nullable Date getDate(String label, @Nullable Calendar calendar) throws SQLException {
        return getDate(findColumn(label), calendar);
    }

    /** The calendar gives the zone of a value that has none. */
    @Override
    public @Nullable Timestamp getTimestamp(int column, @Nullable Calendar calendar) throws SQLException {
        if (calendar == null || ColumnsMetaData.field(schema, column).dataType() == Primitive.TIMESTAMP) {
            return getTimestamp(column);
        }
        LocalDateTime time = getObject(column, LocalDateTime.class);
        return time == null
                ? null
                : Timestamp.from(time.atZone(calendar.getTimeZone().toZoneId()).toInstant());
    }

    @Override
    public @Nullable Timestamp getTimestamp(String label, @Nullable Calendar calendar) throws SQLException {
        return getTimestamp(findColumn(label), calendar);
    }

    @Override
    public @Nullable String getNString(int column) throws SQLException {
        return getString(column);
    }

    @Override
    public @Nullable String getNString(String label) throws SQLException {
        return getString(label);
    }

    @Override
    public @Nullable Reader getCharacterStream(int column) throws SQLException {
        String text = getString(column);
        return text == null ? null : new StringReader(text);
    }

    @Override
    public @Nullable Reader getCharacterStream(String label) throws SQLException {
        return getCharacterStream(findColumn(label));
    }

    @Override
    public @Nullable InputStream getBinaryStream(int column) throws SQLException {
        byte[] bytes = getBytes(column);
        return bytes == null ? null : new ByteArrayInputStream(bytes);
    }

    @Override
    public @Nullable InputStream getBinaryStream(String label) throws SQLException {
        return getBinaryStream(findColumn(label));
    }

    @Override
    public boolean isFirst() {
        return position == 1 && current != null;
    }

    @Override
    public boolean rowUpdated() {
        return false;
    }

    @Override
    public boolean rowInserted() {
        return false;
    }

    @Override
    public boolean rowDeleted() {
        return false;
    }

    /** Only a hint: results always stream. */
    @Override
    public void setFetchSize(int count) {}

    @Override
    public int getFetchSize() {
        return 0;
    }

    @Override
    public int getHoldability() {
        return HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public boolean wasNull() {
        return wasNull;
    }

    @Override
    public ResultSetMetaData getMetaData() {
        return new ColumnsMetaData(schema);
    }

    @Override
    public @Nullable Statement getStatement() {
        return statement;
    }

    @Override
    public int getRow() {
        return current == null ? 0 : Math.toIntExact(position);
    }

    @Override
    public boolean isBeforeFirst() {
        return first != null;
    }

    @Override
    public boolean isAfterLast() {
        return position > 0 && current == null;
    }

    @Override
    public int getType() {
        return TYPE_FORWARD_ONLY;
    }

    @Override
    public int getConcurrency() {
        return CONCUR_READ_ONLY;
    }

    @Override
    public int getFetchDirection() {
        return FETCH_FORWARD;
    }

    @Override
    public @Nullable SQLWarning getWarnings() {
        return null;
    }

    @Override
    public void clearWarnings() {}

    @Override
    public boolean isClosed() {
        return closed;
    }

    @Override
    public void close() {
        closed = true;
        rows.close();
        if (statement != null) {
            statement.completed(this);
        }
    }
}
