package dev.troupe.jdbc;

import java.math.BigDecimal;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A statement with a value for each {@code ?}. Values are bound as constants, and never read as SQL. */
final class TroupePreparedStatement extends UnsupportedPreparedStatement {
    private final String sql;
    private final Map<String, @Nullable Object> parameters = new HashMap<>();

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
        execute();
        return changedRows();
    }

    @Override
    public void clearParameters() {
        parameters.clear();
    }

    @Override
    public void setObject(int index, @Nullable Object value) {
        parameters.put(Integer.toString(index), value);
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
