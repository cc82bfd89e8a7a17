package dev.troupe.jdbc;

import dev.troupe.Session;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Array;
import java.sql.Date;
import java.sql.ParameterMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A statement with a value for each {@code ?}. Values are bound as constants, and never read as SQL. */
final class TroupePreparedStatement extends UnsupportedPreparedStatement {
    private final String sql;
    private final Map<String, @Nullable Object> parameters = new HashMap<>();
    private final List<Map<String, @Nullable Object>> batch = new ArrayList<>();

    TroupePreparedStatement(TroupeConnection connection, String sql) {
        super(connection);
        this.sql = sql;
    }

    @Override
    public boolean execute() throws SQLException {
        return run(sql, parameters);
    }

    @Override
    public ResultSet executeQuery() throws SQLException {
        execute();
        return rows();
    }

    @Override
    public int executeUpdate() throws SQLException {
        return narrowed(executeLargeUpdate());
    }

    @Override
    public long executeLargeUpdate() throws SQLException {
        execute();
        return changedRows();
    }

    @Override
    public void addBatch() {
        batch.add(new HashMap<>(parameters));
    }

    @Override
    public void addBatch(String other) throws SQLException {
        throw new SQLException("A prepared statement takes no other SQL.", "42809");
    }

    @Override
    public void clearBatch() {
        batch.clear();
    }

    @Override
    public long[] executeLargeBatch() throws SQLException {
        List<BatchStep> steps = BatchStep.of(sql, batch);
        clearBatch();
        return run(steps);
    }

    /** Null before the statement has run, since the types of its columns depend on the values of its parameters. */
    @Override
    public @Nullable ResultSetMetaData getMetaData() throws SQLException {
        ResultSet rows = getResultSet();
        return rows == null ? null : rows.getMetaData();
    }

    @Override
    public ParameterMetaData getParameterMetaData() throws SQLException {
        Session session = ((TroupeConnection) getConnection()).session();
        return new ParametersMetaData(Errors.translated(() -> session.parameterCount(sql)));
    }

    @Override
    public void clearParameters() {
        parameters.clear();
    }

    @Override
    public void setObject(int index, @Nullable Object value) {
        parameters.put(
                Integer.toString(index),
                switch (value) {
                    case null -> null;
                    case OffsetDateTime time -> time.toInstant();
                    case ZonedDateTime time -> time.toInstant();
                    case SqlArray array -> array.elements();
                    case SqlStruct struct -> struct.row();
                    // Callers may change these for the next entry of a batch.
                    case byte[] bytes -> bytes.clone();
                    case Timestamp time -> time.toInstant();
                    case Date date -> date.toLocalDate();
                    default -> value;
                });
    }

    @Override
    public void setObject(int index, @Nullable Object value, int sqlType) throws SQLException {
        setObject(index, value == null ? null : Conversions.toParameter(value, sqlType));
    }

    @Override
    public void setObject(int index, @Nullable Object value, int sqlType, int scale) throws SQLException {
        Object converted = value == null ? null : Conversions.toParameter(value, sqlType);
        setObject(
                index,
                converted instanceof BigDecimal number ? number.setScale(scale, RoundingMode.HALF_UP) : converted);
    }

    @Override
    public void setNull(int index, int sqlType, String typeName) {
        setObject(index, null);
    }

    @Override
    public void setArray(int index, @Nullable Array value) throws SQLException {
        setObject(index, value == null ? null : Arrays.asList((Object[]) value.getArray()));
    }

    @Override
    public void setNString(int index, @Nullable String value) {
        setObject(index, value);
    }

    @Override
    public void setDate(int index, @Nullable Date value, @Nullable Calendar calendar) {
        setObject(
                index,
                value == null || calendar == null
                        ? value
                        : LocalDate.ofInstant(
                                Instant.ofEpochMilli(value.getTime()),
                                calendar.getTimeZone().toZoneId()));
    }

    /** A timestamp is an instant, in any calendar. */
    @Override
    public void setTimestamp(int index, @Nullable Timestamp value, @Nullable Calendar calendar) {
        setObject(index, value);
    }

    @Override
    public void setBinaryStream(int index, @Nullable InputStream value) throws SQLException {
        setBinaryStream(index, value, Integer.MAX_VALUE);
    }

    @Override
    public void setBinaryStream(int index, @Nullable InputStream value, long length) throws SQLException {
        setBinaryStream(index, value, narrowed(length));
    }

    @Override
    public void setBinaryStream(int index, @Nullable InputStream value, int length) throws SQLException {
        try {
            setObject(index, value == null ? null : value.readNBytes(length));
        } catch (IOException e) {
            throw new SQLException("Parameter " + index + " cannot be read.", "58030", e);
        }
    }

    @Override
    public void setCharacterStream(int index, @Nullable Reader value) throws SQLException {
        setCharacterStream(index, value, Integer.MAX_VALUE);
    }

    @Override
    public void setCharacterStream(int index, @Nullable Reader value, long length) throws SQLException {
        setCharacterStream(index, value, narrowed(length));
    }

    @Override
    public void setCharacterStream(int index, @Nullable Reader value, int length) throws SQLException {
        try {
            String text = value == null ? null : value.readAllAsString();
            setObject(index, text == null ? null : text.substring(0, Math.min(length, text.length())));
        } catch (IOException e) {
            throw new SQLException("Parameter " + index + " cannot be read.", "58030", e);
        }
    }

    @Override
    public void setNull(int index, int sqlType) {
        setObject(index, null);
    }

    @Override
    public void setBoolean(int index, boolean value) {
        setObject(index, value);
    }

    @Override
    public void setByte(int index, byte value) {
        setObject(index, value);
    }

    @Override
    public void setShort(int index, short value) {
        setObject(index, value);
    }

    @Override
    public void setInt(int index, int value) {
        setObject(index, value);
    }

    @Override
    public void setLong(int index, long value) {
        setObject(index, value);
    }

    @Override
    public void setFloat(int index, float value) {
        setObject(index, value);
    }

    @Override
    public void setDouble(int index, double value) {
        setObject(index, value);
    }

    @Override
    public void setString(int index, @Nullable String value) {
        setObject(index, value);
    }

    @Override
    public void setBigDecimal(int index, @Nullable BigDecimal value) {
        setObject(index, value);
    }

    @Override
    public void setBytes(int index, byte @Nullable [] value) {
        setObject(index, value);
    }

    @Override
    public void setDate(int index, @Nullable Date value) {
        setObject(index, value);
    }

    @Override
    public void setTimestamp(int index, @Nullable Timestamp value) {
        setObject(index, value);
    }
}
