package dev.troupe.jdbc;

import dev.troupe.ErrorCode;
import dev.troupe.Row;
import dev.troupe.Session;
import dev.troupe.TroupeException;
import dev.troupe.config.Setting;
import dev.troupe.spi.Result;
import dev.troupe.types.StructType;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Runs one statement at a time. */
class TroupeStatement extends UnsupportedStatement {
    private final TroupeConnection connection;
    private volatile @Nullable TimedResult running;
    private @Nullable TroupeResultSet resultSet;
    private final List<BatchStep> batch = new ArrayList<>();
    private volatile boolean cancelled;
    private boolean closesOnCompletion;
    private boolean poolable;
    private long updateCount = -1;
    private int maxRows;
    private int fetchSize;
    private int timeoutSeconds;
    private volatile boolean closed;

    TroupeStatement(TroupeConnection connection) {
        this.connection = connection;
    }

    /** Starts a statement and waits for its first row, so that most failures come from this call. Returns whether it has columns. */
    final boolean run(String sql, Map<String, @Nullable Object> parameters) throws SQLException {
        cancelled = false;
        return start(sql, parameters);
    }

    /** Stops at the first failure, with the counts of the entries that had taken effect. */
    final long[] run(List<BatchStep> steps) throws SQLException {
        cancelled = false;
        LongStream.Builder counts = LongStream.builder();
        try {
            for (BatchStep step : steps) {
                if (cancelled) {
                    throw Errors.of(new TroupeException(ErrorCode.QUERY_CANCELLED, "The batch was cancelled."));
                }
                start(step.sql(), step.parameters());
                long each = changedRows() / step.entries();
                IntStream.range(0, step.entries()).forEach(_ -> counts.add(each));
            }
        } catch (SQLException e) {
            throw new BatchUpdateException(
                    e.getMessage(), e.getSQLState(), 0, counts.build().toArray(), e);
        }
        return counts.build().toArray();
    }

    private boolean start(String sql, Map<String, @Nullable Object> parameters) throws SQLException {
        Errors.requireOpen(closed, "statement");
        release();
        Session session = connection.session();
        TimedResult result = new TimedResult(Errors.translated(() -> session.execute(sql, parameters)), timeoutSeconds);
        running = result;
        if (cancelled) {
            result.cancel();
        }
        StructType schema = result.schema();
        if (schema.size() == 0 || schema.names().equals(List.of(Result.UPDATE_COUNT))) {
            Row count = result.next();
            release();
            updateCount = count == null ? 0 : count.getLong(0);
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

    final long changedRows() {
        long count = Math.max(0, updateCount);
        release();
        updateCount = count;
        return count;
    }

    /** Learns that a result of its own has been closed. */
    final void completed(TroupeResultSet result) {
        if (closesOnCompletion && result.equals(resultSet)) {
            close();
        }
    }

    static int narrowed(long count) {
        return (int) Math.min(count, Integer.MAX_VALUE);
    }

    @Override
    public void addBatch(String sql) throws SQLException {
        batch.add(new BatchStep(sql, Map.of(), 1));
    }

    @Override
    public void clearBatch() {
        batch.clear();
    }

    @Override
    public long[] executeLargeBatch() throws SQLException {
        List<BatchStep> steps = List.copyOf(batch);
        clearBatch();
        return run(steps);
    }

    @Override
    public int[] executeBatch() throws SQLException {
        return LongStream.of(executeLargeBatch())
                .mapToInt(TroupeStatement::narrowed)
                .toArray();
    }

    @Override
    public boolean execute(String sql, int generatedKeys) throws SQLException {
        return execute(sql);
    }

    @Override
    public int executeUpdate(String sql, int generatedKeys) throws SQLException {
        return executeUpdate(sql);
    }

    /** No column is ever generated. */
    @Override
    public ResultSet getGeneratedKeys() throws SQLException {
        return Listings.empty("GENERATED_KEY");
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
        return narrowed(executeLargeUpdate(sql));
    }

    @Override
    public long executeLargeUpdate(String sql) throws SQLException {
        execute(sql);
        return changedRows();
    }

    @Override
    public @Nullable ResultSet getResultSet() {
        return resultSet;
    }

    @Override
    public int getUpdateCount() {
        return narrowed(updateCount);
    }

    @Override
    public long getLargeUpdateCount() {
        return updateCount;
    }

    @Override
    public boolean getMoreResults(int current) {
        return getMoreResults();
    }

    @Override
    public int getMaxFieldSize() {
        return 0;
    }

    /** SQL is never rewritten: JDBC's escapes are syntax errors. */
    @Override
    public void setEscapeProcessing(boolean enable) {}

    /** Only a hint. */
    @Override
    public void setFetchDirection(int direction) {}

    @Override
    public int getResultSetHoldability() {
        return connection.getHoldability();
    }

    @Override
    public void setPoolable(boolean hint) {
        poolable = hint;
    }

    @Override
    public boolean isPoolable() {
        return poolable;
    }

    @Override
    public void closeOnCompletion() {
        closesOnCompletion = true;
    }

    @Override
    public boolean isCloseOnCompletion() {
        return closesOnCompletion;
    }

    @Override
    public boolean getMoreResults() {
        release();
        return false;
    }

    @Override
    public void cancel() {
        cancelled = true;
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
        TroupeResultSet rows = resultSet;
        running = null;
        resultSet = null;
        updateCount = -1;
        if (rows != null) {
            rows.close();
        }
    }
}
