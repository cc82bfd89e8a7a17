package dev.troupe.jdbc;

import dev.troupe.JavaValues;
import dev.troupe.Session;
import dev.troupe.config.Setting;
import dev.troupe.types.DataType;
import dev.troupe.types.StructField;
import java.sql.Array;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A connection is a session. Each statement commits by itself. */
final class TroupeConnection extends UnsupportedConnection {

    private final Session session;
    private final String url;
    private final Set<TroupeStatement> statements = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    TroupeConnection(Session session, String url) {
        this.session = session;
        this.url = url;
    }

    Session session() throws SQLException {
        Errors.requireOpen(closed, "connection");
        return session;
    }

    void forget(TroupeStatement statement) {
        statements.remove(statement);
    }

    @Override
    public Statement createStatement() throws SQLException {
        return track(new TroupeStatement(this));
    }

    @Override
    public Statement createStatement(int type, int concurrency) throws SQLException {
        requirePlainResults(type, concurrency);
        return createStatement();
    }

    @Override
    public PreparedStatement prepareStatement(String sql) throws SQLException {
        return track(new TroupePreparedStatement(this, sql));
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int type, int concurrency) throws SQLException {
        requirePlainResults(type, concurrency);
        return prepareStatement(sql);
    }

    @Override
    public Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
        return createStatement(type, concurrency);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
            throws SQLException {
        return prepareStatement(sql, type, concurrency);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int generatedKeys) throws SQLException {
        return prepareStatement(sql);
    }

    @Override
    public Array createArrayOf(String typeName, Object[] elements) throws SQLException {
        Session open = session();
        return Errors.translated(() -> {
            StructField element =
                    new StructField("element", DataType.fromDDL(typeName).queried());
            return new SqlArray(
                    Stream.of(elements)
                            .map(value -> JavaValues.checked(value, element))
                            .toList(),
                    element.dataType(),
                    open.settings().get(Setting.TIME_ZONE));
        });
    }

    @Override
    public Map<String, Class<?>> getTypeMap() {
        return new HashMap<>();
    }

    @Override
    public Properties getClientInfo() {
        return new Properties();
    }

    @Override
    public @Nullable String getClientInfo(String name) {
        return null;
    }

    @Override
    public void abort(Executor executor) {
        executor.execute(this::close);
    }

    @Override
    public DatabaseMetaData getMetaData() {
        return new TroupeMetaData(this, url);
    }

    @Override
    public String nativeSQL(String sql) {
        return sql;
    }

    @Override
    public boolean getAutoCommit() {
        return true;
    }

    @Override
    public void setAutoCommit(boolean autoCommit) throws SQLException {
        if (!autoCommit) {
            throw Errors.unsupported("transactions of several statements");
        }
    }

    @Override
    public int getTransactionIsolation() {
        return TRANSACTION_NONE;
    }

    @Override
    public boolean isReadOnly() {
        return false;
    }

    /** JDBC defines this as a hint. */
    @Override
    public void setReadOnly(boolean readOnly) {}

    @Override
    public @Nullable String getCatalog() {
        return null;
    }

    /** JDBC asks a driver without catalogs to ignore this. */
    @Override
    public void setCatalog(@Nullable String catalog) {}

    @Override
    public String getSchema() throws SQLException {
        Session open = session();
        return Errors.translated(() -> open.settings().get(Setting.SCHEMA));
    }

    @Override
    public void setSchema(String schema) throws SQLException {
        Session open = session();
        Errors.translated(() -> open.sql("USE " + TroupeMetaData.quoted(schema)));
    }

    @Override
    public @Nullable SQLWarning getWarnings() {
        return null;
    }

    @Override
    public void clearWarnings() {}

    @Override
    public int getHoldability() {
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public boolean isValid(int timeoutSeconds) {
        try (Statement statement = createStatement()) {
            statement.setQueryTimeout(timeoutSeconds);
            return statement.executeQuery("SELECT 1").next();
        } catch (SQLException _) {
            return false;
        }
    }

    @Override
    public boolean isClosed() {
        return closed;
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            statements.forEach(TroupeStatement::close);
            session.close();
        }
    }

    /** Also unwraps to the {@link Session}, for DataFrame calls on the same connection. */
    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        return type == Session.class ? type.cast(session()) : super.unwrap(type);
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
        return type == Session.class || super.isWrapperFor(type);
    }

    private <S extends TroupeStatement> S track(S statement) throws SQLException {
        Errors.requireOpen(closed, "connection");
        statements.add(statement);
        return statement;
    }

    private static void requirePlainResults(int type, int concurrency) throws SQLException {
        if (type != ResultSet.TYPE_FORWARD_ONLY || concurrency != ResultSet.CONCUR_READ_ONLY) {
            throw Errors.unsupported("results that scroll or can be updated");
        }
    }
}
