package dev.troupe.jdbc;

import dev.troupe.Session;
import dev.troupe.config.Setting;
import dev.troupe.types.StructType;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs one statement at a time. */
class TroupeStatement extends UnsupportedStatement {
    private final TroupeConnection connection;
    private volatile @Nullable TimedResult running;
    private @Nullable TroupeResultSet resultSet;
    private int updateCount = -1;
    private int maxRows;
    private int fetchSize;
    private int timeoutSeconds;
    private volatile boolean closed;

    TroupeStatement(TroupeConnection connection) {
        this.connection = connection;
    }

    /** Starts a statement and waits for its first row, so that most failures come from this call. Returns whether it has columns. */
    final boolean run(String sql, Map<String, @Nullable Object> parameters) throws SQLException {
        Errors.requireOpen(closed, "statement");
        release();
        Session session = connection.session();
        TimedResult result = new TimedResult(Errors.translated(() -> session.execute(sql, parameters)), timeoutSeconds);
        running = result;
        StructType schema = result.schema();
        if (schema.size() == 0) {
            release();
            updateCount = 0;
            return false;
        }
        resultSet = new TroupeResultSet(
                this,
                schema,
                result,
                maxRows,
                Errors.translated(session::settings).get(Setting.TIME_ZONE));
        return true;
    }

    final ResultSet rows() throws SQLException {
        if (resultSet == null) {
            throw new SQLException("The statement ran, but it returns no rows. Use execute() for it.", "02000");
        }
        return resultSet;
    }

    final int changedRows() {
        release();
        return 0;
    }

    @Override
    public boolean execute(String sql) throws SQLException {
        return run(sql, Map.of());
    }

    @Override
    public ResultSet executeQuery(String sql) throws SQLException {
        execute(sql);
        return rows();
    }

    @Override
    public int executeUpdate(String sql) throws SQLException {
        execute(sql);
        return changedRows();
    }

    @Override
    public @Nullable ResultSet getResultSet() {
        return resultSet;
    }

    @Override
    public int getUpdateCount() {
        return updateCount;
    }

    @Override
    public boolean getMoreResults() {
        release();
        return false;
    }

    @Override
    public void cancel() {
        TimedResult result = running;
        if (result != null) {
            result.cancel();
        }
    }

    @Override
    public int getQueryTimeout() {
        return timeoutSeconds;
    }

    @Override
    public void setQueryTimeout(int seconds) {
        timeoutSeconds = seconds;
    }

    @Override
    public int getMaxRows() {
        return maxRows;
    }

    @Override
    public void setMaxRows(int rows) {
        maxRows = rows;
    }

    @Override
    public int getFetchSize() {
        return fetchSize;
    }

    /** Only a hint: results always stream. */
    @Override
    public void setFetchSize(int rows) {
        fetchSize = rows;
    }

    @Override
    public int getFetchDirection() {
        return ResultSet.FETCH_FORWARD;
    }

    @Override
    public int getResultSetType() {
        return ResultSet.TYPE_FORWARD_ONLY;
    }

    @Override
    public int getResultSetConcurrency() {
        return ResultSet.CONCUR_READ_ONLY;
    }

    @Override
    public @Nullable SQLWarning getWarnings() {
        return null;
    }

    @Override
    public void clearWarnings() {}

    @Override
    public Connection getConnection() {
        return connection;
    }

    @Override
    public boolean isClosed() {
        return closed;
    }

    @Override
    public void close() {
        closed = true;
        release();
        connection.forget(this);
    }

    private void release() {
        TimedResult result = running;
        if (result != null) {
            result.close();
        }
        if (resultSet != null) {
            resultSet.close();
        }
        running = null;
        resultSet = null;
        updateCount = -1;
    }
}
