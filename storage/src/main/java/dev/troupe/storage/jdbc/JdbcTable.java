package dev.troupe.storage.jdbc;

import dev.troupe.columnar.domain.Domain;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.storage.format.FormatOptions;
import dev.troupe.storage.table.ColumnNames;
import dev.troupe.storage.table.ColumnStatistics;
import dev.troupe.storage.table.Split;
import dev.troupe.storage.table.Table;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a query knows of another database's table before it reads it. */
public record JdbcTable(RemoteRows rows, List<Condition> parts, long rowCount) implements Table {
    /** Too many to be broadcast lightly. */
    private static final long UNKNOWN_ROWS = 1_000_000;

    private static final Pattern ESTIMATE = Pattern.compile(" rows=(\\d{1,15})");

    /** Asks the database for the columns. Each of {@code predicates}, if there are any, gives the rows of one split. */
    public static JdbcTable open(Database database, List<String> predicates, @Nullable StructType schema) {
        FormatOptions options = database.options();
        if (options.has("dbtable") == options.has("query")) {
            throw Database.invalid("JDBC needs either the option `dbtable` or the option `query`.");
        }
        if (schema != null) {
            throw Database.invalid(
                    "The database gives the columns. Change their types with the option `customSchema`.");
        }
        String from = options.has("query")
                ? "(" + database.required("query").replaceFirst(";$", "") + "\n) troupe_query"
                : database.required("dbtable");
        String name = from.contains("(") ? "jdbc query" : "jdbc " + from;
        try (Connection connection = database.connect()) {
            Dialect dialect = Dialect.of(connection);
            RemoteRows unknown = new RemoteRows(database, dialect, name, from, List.of());
            List<RemoteColumn> columns;
            try (PreparedStatement statement = database.prepare(connection, unknown.select("*", Condition.NEVER));
                    ResultSet none = statement.executeQuery()) {
                columns = asAsked(RemoteColumn.of(none.getMetaData(), dialect), options);
            }
            long rowCount = dialect.isPostgres() ? estimate(connection, unknown) : UNKNOWN_ROWS;
            connection.rollback();
            JdbcTable table = new JdbcTable(
                    new RemoteRows(database, dialect, name, from, columns),
                    predicates.isEmpty()
                            ? Strides.of(database, columns, dialect)
                            : predicates.stream().map(Condition::of).toList(),
                    rowCount);
            ColumnNames.requireDistinct(table.schema().fields());
            return table;
        } catch (SQLException e) {
            throw database.failure("Opening " + name, e);
        }
    }

    @Override
    public String name() {
        return rows.name();
    }

    /** All columns allow NULL, since drivers overlook the outer joins in a query or a view. */
    @Override
    public StructType schema() {
        return new StructType(rows.columns().stream()
                .map(column -> new StructField(column.name(), column.type()))
                .toList());
    }

    @Override
    public ColumnStatistics statistics(int column) {
        return new ColumnStatistics(0, Math.ceil(rowCount / 10.0), null, null, 2 * Long.BYTES);
    }

    @Override
    public Batch sample() {
        return Batch.of(
                0,
                schema().types().stream()
                        .map(type -> VectorBuilder.unreserved(type).vector())
                        .toList());
    }

    @Override
    public List<Split> splits(Map<Integer, Domain> domains) {
        return parts.stream()
                .<Split>map(part -> new Split.OfDatabase(rows, part, Math.ceilDiv(rowCount, parts.size())))
                .toList();
    }

    private static List<RemoteColumn> asAsked(List<RemoteColumn> found, FormatOptions options) {
        List<RemoteColumn> columns = new ArrayList<>(found);
        if (!options.flag("preferTimestampNTZ")) {
            columns.replaceAll(RemoteColumn::inSessionZone);
        }
        if (options.has("customSchema")) {
            for (StructField field :
                    StructType.fromDDL(options.text("customSchema", "")).fields()) {
                RemoteColumn column = RemoteColumn.named(field.name(), columns);
                columns.set(columns.indexOf(column), column.readAs(field.dataType()));
            }
        }
        return List.copyOf(columns);
    }

    private static long estimate(Connection connection, RemoteRows rows) throws SQLException {
        try (PreparedStatement statement =
                        rows.database().prepare(connection, "EXPLAIN " + rows.select("*", Condition.ALWAYS));
                ResultSet plan = statement.executeQuery()) {
            Matcher count = ESTIMATE.matcher(plan.next() ? plan.getString(1) : "");
            return count.find() ? Math.max(1, Long.parseLong(count.group(1))) : UNKNOWN_ROWS;
        }
    }
}
