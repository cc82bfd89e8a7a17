package dev.troupe.benchmarks;

import dev.troupe.types.StructType;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.Iterator;
import java.util.Objects;
import java.util.stream.Collectors;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/** Brings a suite's tables and Spark's dialect to DuckDB. */
public final class DuckDb {
    public static final String URL = "jdbc:duckdb:";

    /** Makes DuckDB sort NULL where Spark does. */
    public static final String SPARK_NULL_ORDER = "SET default_null_order = 'nulls_first_on_asc_last_on_desc'";

    private DuckDb() {}

    public static String dialect(String sparkSql) {
        // DuckDB reserves two names that TPC-DS uses, and its concat passes over NULL.
        return sparkSql.replace('`', '"')
                .replaceAll("(?<![\"\\w])(returns|at)(?![\"\\w])", "\"$1\"")
                .replace("concat(c_last_name, ', ', c_first_name)", "c_last_name || ', ' || c_first_name");
    }

    /** Creates one of the suite's tables, straight from its generator. */
    public static void load(Connection connection, Suite suite, String table) throws SQLException {
        StructType schema = Objects.requireNonNull(suite.tables().get(table));
        try (Statement statement = connection.createStatement()) {
            statement.execute(schema.fields().stream()
                    .map(field -> field.name() + " " + field.dataType().sql())
                    .collect(Collectors.joining(", ", "CREATE TABLE " + table + " (", ")")));
        }
        try (DuckDBAppender appender =
                connection.unwrap(DuckDBConnection.class).createAppender(DuckDBConnection.DEFAULT_SCHEMA, table)) {
            for (Iterator<Object[]> rows = suite.rows(table).iterator(); rows.hasNext(); ) {
                appender.beginRow();
                for (Object value : rows.next()) {
                    switch (value) {
                        case null -> appender.appendNull();
                        case Long number -> appender.append(number.longValue());
                        case Integer number -> appender.append(number.intValue());
                        case BigDecimal number -> appender.append(number);
                        case LocalDate date -> appender.append(date);
                        default -> appender.append((String) value);
                    }
                }
                appender.endRow();
            }
        }
    }

    /** A path as a string constant. */
    static String quoted(Path path) {
        return "'" + path.toString().replace("'", "''") + "'";
    }
}
