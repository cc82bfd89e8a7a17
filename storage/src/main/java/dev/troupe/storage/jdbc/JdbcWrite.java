package dev.troupe.storage.jdbc;

import dev.troupe.ErrorCode;
import dev.troupe.Row;
import dev.troupe.SaveMode;
import dev.troupe.TroupeException;
import dev.troupe.storage.table.ColumnNames;
import dev.troupe.types.DataType;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a query's rows to another database in one transaction. The driver does it, and not the tasks: a result has each
 * row once, however often its tasks ran, and the transactions of several tasks could not commit together.
 */
public final class JdbcWrite implements AutoCloseable {
    private static final String NAME_PART = "(?:[\\p{L}_][\\p{L}\\p{N}_$]*|\"(?:[^\"]|\"\")+\"|`[^`]+`|\\[[^]]+])";
    private static final Pattern TABLE_NAME = Pattern.compile("((?:" + NAME_PART + "\\.){0,3})" + NAME_PART);
    private static final int BATCH_ROWS = 1000;

    private final Database database;
    private final StructType schema;
    private final String table;
    private final String qualifier;
    private final Connection connection;
    private final Dialect dialect;
    private volatile @Nullable PreparedStatement running;
    private volatile boolean cancelled;

    /** Connects. The rows are to have the columns of {@code schema}. */
    public JdbcWrite(Database database, StructType schema) {
        this.database = database;
        this.schema = schema;
        table = database.required("dbtable");
        Matcher name = TABLE_NAME.matcher(table);
        if (!name.matches()) {
            throw database.options().invalid("dbtable", "is the name of a table when rows are written");
        }
        qualifier = name.group(1);
        ColumnNames.requireDistinct(schema.fields());
        Connection opened = null;
        try {
            opened = database.connect();
            dialect = Dialect.of(opened);
            connection = opened;
        } catch (SQLException e) {
            Statements.discard(opened);
            throw database.failure("Connecting", e);
        }
    }

    /** Takes rows from {@code rows} until it gives null, and commits. It takes none if the mode is to ignore the table. */
    public void run(SaveMode mode, Supplier<@Nullable Row> rows) {
        try {
            String definition = definition();
            boolean exists = exists();
            boolean undoesDefinitions =
                    connection.getMetaData().supportsDataDefinitionAndDataManipulationTransactions();
            if (!exists) {
                create(definition, rows, undoesDefinitions);
                return;
            }
            switch (mode) {
                case Ignore -> {}
                case ErrorIfExists ->
                    throw new TroupeException(
                            ErrorCode.TABLE_OR_VIEW_ALREADY_EXISTS,
                            "The database has a table " + table + " already. Choose a save mode.");
                case Append -> insert(table, rows);
                case Overwrite -> {
                    if (database.options().flag("truncate")) {
                        // TRUNCATE would lock out the query, which may be reading this table.
                        execute("DELETE FROM " + table);
                        insert(table, rows);
                    } else if (undoesDefinitions) {
                        replace(definition, rows);
                    } else {
                        throw new TroupeException(
                                ErrorCode.UNSUPPORTED_FEATURE,
                                "This database cannot undo a DROP TABLE, so a failure would lose " + table
                                        + ". Set the option `truncate` to replace only its rows.");
                    }
                }
            }
            commit();
        } catch (SQLException e) {
            checkCancelled();
            throw database.failure("Writing to " + table, e);
        }
    }

    /** Any thread may call this. */
    public void cancel() {
        cancelled = true;
        Statements.cancel(running);
    }

    /** Undoes what was not committed. */
    @Override
    public void close() {
        Statements.discard(connection);
    }

    private void create(String definition, Supplier<@Nullable Row> rows, boolean undoesDefinitions)
            throws SQLException {
        execute("CREATE TABLE " + table + definition);
        try {
            insert(table, rows);
            checkCancelled();
        } catch (SQLException | RuntimeException e) {
            if (!undoesDefinitions) {
                connection.rollback();
                try (PreparedStatement drop = database.prepare(connection, "DROP TABLE " + table)) {
                    drop.execute();
                }
                connection.commit();
            }
            throw e;
        }
        commit();
    }

    /** The rows wait in a table of their own until the query, which may be reading the old table, has ended. */
    private void replace(String definition, Supplier<@Nullable Row> rows) throws SQLException {
        String waiting =
                qualifier + "troupe_" + Long.toHexString(UUID.randomUUID().getLeastSignificantBits());
        execute("CREATE TABLE " + waiting + columnList());
        insert(waiting, rows);
        execute("DROP TABLE " + table);
        execute("CREATE TABLE " + table + definition);
        execute("INSERT INTO " + table + " SELECT * FROM " + waiting);
        execute("DROP TABLE " + waiting);
    }

    private void insert(String into, Supplier<@Nullable Row> rows) throws SQLException {
        List<RemoteColumn> columns = columnsOf(into);
        List<RemoteColumn> targets = schema.names().stream()
                .map(name -> RemoteColumn.named(name, columns))
                .toList();
        RowBinder binder =
                new RowBinder(schema, targets, dialect, database.options().zone());
        int batchRows = Math.max(1, database.options().count("batchsize", BATCH_ROWS));
        try (PreparedStatement insert = prepare("INSERT INTO %s (%s) VALUES (%s)"
                .formatted(
                        into,
                        dialect.quoted(targets.stream().map(RemoteColumn::name).toList()),
                        String.join(", ", Collections.nCopies(targets.size(), "?"))))) {
            long count = 0;
            for (Row row = rows.get(); row != null; row = rows.get()) {
                binder.bind(row, insert);
                insert.addBatch();
                if (++count % batchRows == 0) {
                    checkCancelled();
                    insert.executeBatch();
                }
            }
            insert.executeBatch();
        }
    }

    private void commit() throws SQLException {
        checkCancelled();
        try {
            connection.commit();
        } catch (SQLException e) {
            if (String.valueOf(e.getSQLState()).startsWith("08")) {
                throw new TroupeException(
                        ErrorCode.COMMIT_UNCERTAIN,
                        "The connection broke during the commit, so " + table + " has either all the rows or none.");
            }
            throw e;
        }
    }

    private boolean exists() throws SQLException {
        try {
            columnsOf(table);
            return true;
        } catch (SQLException e) {
            // Other databases have no one state for a missing table. If that was not the cause, CREATE TABLE fails
            // next.
            if (dialect.isPostgres() && !"42P01".equals(e.getSQLState())) {
                throw e;
            }
            connection.rollback();
            return false;
        }
    }

    private List<RemoteColumn> columnsOf(String name) throws SQLException {
        try (PreparedStatement query = prepare("SELECT * FROM " + name + " WHERE " + Condition.NEVER.sql());
                ResultSet none = query.executeQuery()) {
            return RemoteColumn.of(none.getMetaData(), dialect);
        }
    }

    private String definition() {
        return columnList() + " " + database.options().text("createTableOptions", "");
    }

    private String columnList() {
        List<DataType> types = new ArrayList<>(schema.types());
        if (database.options().has("createTableColumnTypes")) {
            StructType chosen = StructType.fromDDL(database.required("createTableColumnTypes"));
            List<Integer> positions = ColumnNames.positions(schema, chosen.names());
            IntStream.range(0, chosen.size())
                    .forEach(i -> types.set(positions.get(i), chosen.field(i).dataType()));
        }
        return IntStream.range(0, types.size())
                .mapToObj(i -> {
                    StructField field = schema.field(i);
                    return dialect.quoted(field.name()) + " "
                            + dialect.typeOf(types.get(i))
                                    .orElseThrow(() -> new TroupeException(
                                            ErrorCode.UNSUPPORTED_FEATURE,
                                            "`%s` is %s, for which the database has no type. Cast it, or use to_json."
                                                    .formatted(
                                                            field.name(),
                                                            types.get(i).sql())));
                })
                .collect(Collectors.joining(", ", " (", ")"));
    }

    private void execute(String sql) throws SQLException {
        try (PreparedStatement statement = prepare(sql)) {
            statement.execute();
        }
    }

    private PreparedStatement prepare(String sql) throws SQLException {
        checkCancelled();
        PreparedStatement statement = database.prepare(connection, sql);
        running = statement;
        return statement;
    }

    private void checkCancelled() {
        if (cancelled) {
            throw new TroupeException(ErrorCode.QUERY_CANCELLED, "The statement was cancelled.");
        }
    }
}
