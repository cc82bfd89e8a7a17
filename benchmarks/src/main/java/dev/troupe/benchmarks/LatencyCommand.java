package dev.troupe.benchmarks;

import dev.troupe.Session;
import dev.troupe.Troupe;
import dev.troupe.config.Setting;
import dev.troupe.text.TextTable;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/** Times the fixed cost of a query: all that happens between its text and its rows, when there is next to nothing to compute. */
@Command(name = "latency", description = "A join of two tiny tables in a warm JVM, through a session and through JDBC.")
final class LatencyCommand implements Callable<Integer> {
    /** Runs a query, and returns the number of its rows. */
    private interface Door {
        int rows(String sql) throws SQLException;
    }

    /** It is completed by a number of each query's own, so that no two texts are the same. */
    private static final String JOIN =
            "SELECT n_name, r_name FROM nation JOIN region ON n_regionkey = r_regionkey WHERE n_nationkey < ";

    private static final List<String> TABLES = List.of("nation", "region");
    private static final int NATIONS = 25;

    @ParentCommand
    @SuppressWarnings("NullAway.Init")
    private Bench bench;

    @Option(
            names = "--scale",
            description =
                    "The TPC-H data whose tables nation and region are read. They have 25 and 5 rows at any scale.")
    private double scale = 0.01;

    @Option(names = "--queries", description = "Timed queries for each line, after as many to warm up.")
    private int queries = 3000;

    @Override
    public Integer call() throws IOException, InterruptedException, SQLException {
        if (queries < 1) {
            throw new BenchException("--queries must be at least 1.");
        }
        DataSet data = bench.dataSet(new Tpch(scale));
        List<String> tables = TABLES.stream()
                .map(table -> "CREATE TABLE %s USING orc LOCATION %s".formatted(table, data.orcLocation(table)))
                .toList();
        TextTable report = new TextTable(List.of("through", "median, ms", "99th percentile"), column -> column > 0, 0);
        try (Session troupe = Troupe.builder().open()) {
            tables.forEach(troupe::sql);
            report.add(time("Session", sql -> troupe.sql(sql).collectAsList().size()));
        }
        report.add(timeJdbc("JDBC", "jdbc:troupe:", tables));
        report.add(timeJdbc("JDBC, cache off", "jdbc:troupe:?" + Setting.CACHE_SIZE.key() + "=0", tables));
        System.out.println(report);
        return 0;
    }

    private List<String> timeJdbc(String label, String url, List<String> tables) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            for (String table : tables) {
                statement.execute(table);
            }
            return time(label, sql -> {
                try (ResultSet result = statement.executeQuery(sql)) {
                    int rows = 0;
                    while (result.next()) {
                        rows++;
                    }
                    return rows;
                }
            });
        }
    }

    private List<String> time(String label, Door door) throws SQLException {
        List<Double> millis = new ArrayList<>();
        for (int query = 0; query < 2 * queries; query++) {
            String sql = JOIN + (NATIONS + query);
            long start = System.nanoTime();
            int rows = door.rows(sql);
            millis.add((System.nanoTime() - start) / 1e6);
            if (rows != NATIONS) {
                throw new BenchException("The join has returned %d rows instead of %d.".formatted(rows, NATIONS));
            }
        }
        List<Double> warm = millis.subList(queries, millis.size());
        return List.of(
                label,
                String.format(Locale.ROOT, "%.2f", Timings.percentile(warm, 50)),
                String.format(Locale.ROOT, "%.2f", Timings.percentile(warm, 99)));
    }
}
