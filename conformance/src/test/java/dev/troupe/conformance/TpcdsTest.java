package dev.troupe.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.benchmarks.Answers;
import dev.troupe.benchmarks.DuckDb;
import dev.troupe.benchmarks.Suite;
import dev.troupe.benchmarks.Ties;
import dev.troupe.benchmarks.Tpcds;
import dev.troupe.benchmarks.peer.JdbcEngine;
import dev.troupe.types.StructType;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** All of TPC-DS at a small scale, with DuckDB over the generator's own rows as the oracle. */
class TpcdsTest {
    private static final Suite SUITE = new Small(new Tpcds(0.01));
    private static final Map<String, List<List<Object>>> EXPECTED = new HashMap<>();

    /** Without these, q12 and q90 divide by zero at this scale, which is an error in Spark's dialect and not in DuckDB's. */
    private static final Map<String, String> ADJUSTMENTS = Map.of(
            "web_page",
            "UPDATE web_page SET wp_char_count = 5100",
            "web_sales",
            "UPDATE web_sales SET ws_ext_sales_price = 0.01 WHERE ws_ext_sales_price = 0");

    @TempDir
    static Path data;

    private static JdbcEngine duckDb;

    /** The demographics are two million rows at any scale. This keeps each combination of the first five attributes once. */
    private record Small(Suite full) implements Suite {
        private static final int DEMOGRAPHICS = 5600;

        @Override
        public String name() {
            return full.name();
        }

        @Override
        public double scale() {
            return full.scale();
        }

        @Override
        public Map<String, StructType> tables() {
            return full.tables();
        }

        @Override
        public Map<String, String> queries() throws IOException {
            return full.queries();
        }

        @Override
        public Stream<Object[]> rows(String table) {
            List<String> names = tables().get(table).names();
            int[] references = IntStream.range(0, names.size())
                    .filter(i -> names.get(i).endsWith("_cdemo_sk"))
                    .toArray();
            return full.rows(table)
                    .limit(table.equals("customer_demographics") ? DEMOGRAPHICS : Long.MAX_VALUE)
                    .map(row -> {
                        for (int i : references) {
                            row[i] = row[i] instanceof Long key ? (Object) (key % DEMOGRAPHICS + 1) : null;
                        }
                        return row;
                    });
        }
    }

    @BeforeAll
    static void generate() throws IOException, SQLException {
        duckDb = new JdbcEngine(DriverManager.getConnection(DuckDb.URL));
        try (JdbcEngine troupe =
                new JdbcEngine(DriverManager.getConnection("jdbc:troupe:" + data.resolve("warehouse")))) {
            for (Map.Entry<String, StructType> table : SUITE.tables().entrySet()) {
                Path text = data.resolve(table.getKey() + ".csv");
                DuckDb.load(duckDb.connection(), SUITE, table.getKey());
                if (ADJUSTMENTS.containsKey(table.getKey())) {
                    duckDb.run(ADJUSTMENTS.get(table.getKey()));
                }
                duckDb.run("COPY %s TO '%s' (HEADER false)".formatted(table.getKey(), text));
                troupe.run(table.getValue().fields().stream()
                        .map(field -> field.name() + " " + field.dataType().sql())
                        .collect(Collectors.joining(", ", "CREATE TABLE " + table.getKey() + " (", ")")));
                troupe.run("COPY %s FROM '%s' CSV".formatted(table.getKey(), text));
            }
        }
        duckDb.run(DuckDb.SPARK_NULL_ORDER);
        for (Map.Entry<String, String> query : SUITE.queries().entrySet()) {
            EXPECTED.put(query.getKey(), ask(query.getValue()));
        }
        // The others select too little at this scale.
        assertThat(EXPECTED.values()).filteredOn(rows -> !rows.isEmpty()).hasSizeGreaterThanOrEqualTo(83);
    }

    @AfterAll
    static void closeOracle() throws SQLException {
        duckDb.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "?nodes=3"})
    void givesTheOraclesAnswers(String options) throws IOException, SQLException {
        List<String> wrong = new ArrayList<>();
        try (JdbcEngine troupe =
                new JdbcEngine(DriverManager.getConnection("jdbc:troupe:" + data.resolve("warehouse") + options))) {
            for (Map.Entry<String, String> query : SUITE.queries().entrySet()) {
                try {
                    difference(query.getValue(), EXPECTED.get(query.getKey()), troupe.run(query.getValue()))
                            .ifPresent(difference -> wrong.add(query.getKey() + ": " + difference));
                } catch (SQLException e) {
                    wrong.add(query.getKey() + ": " + e.getMessage());
                }
            }
        }
        assertThat(EXPECTED).hasSize(103);
        assertThat(wrong).isEmpty();
    }

    private static Optional<String> difference(String query, List<List<Object>> expected, List<List<Object>> actual)
            throws SQLException {
        if (Answers.BY_VALUE.difference(expected, actual).isEmpty()) {
            return Optional.empty();
        }
        Ties ties = new Ties(query, expected);
        return ties.difference(ask(ties.ascending()), ask(ties.descending()), actual, Answers.BY_VALUE);
    }

    private static List<List<Object>> ask(String query) throws SQLException {
        return duckDb.run(DuckDb.dialect(query));
    }
}
