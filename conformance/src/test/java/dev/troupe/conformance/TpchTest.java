package dev.troupe.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.Row;
import dev.troupe.Session;
import dev.troupe.Troupe;
import dev.troupe.benchmarks.Answers;
import dev.troupe.benchmarks.DuckDb;
import dev.troupe.benchmarks.Suite;
import dev.troupe.benchmarks.Tpch;
import dev.troupe.benchmarks.peer.JdbcEngine;
import dev.troupe.types.StructType;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** All of TPC-H at a small scale, with DuckDB over the generator's own rows as the oracle. */
class TpchTest {
    private static final Suite SUITE = new Tpch(0.02);

    private static final Map<String, List<List<Object>>> EXPECTED = new HashMap<>();

    @TempDir
    static Path data;

    @BeforeAll
    static void generate() throws IOException, SQLException {
        try (JdbcEngine duckDb = new JdbcEngine(DriverManager.getConnection(DuckDb.URL));
                Session troupe = Troupe.builder().open()) {
            for (Map.Entry<String, StructType> table : SUITE.tables().entrySet()) {
                DuckDb.load(duckDb.connection(), SUITE, table.getKey());
                List<Row> rows = SUITE.rows(table.getKey())
                        .map(values -> new Row(table.getValue(), values))
                        .toList();
                // Two files, so that several nodes have something to read.
                for (List<Row> half :
                        List.of(rows.subList(0, rows.size() / 2), rows.subList(rows.size() / 2, rows.size()))) {
                    troupe.createDataFrame(half, table.getValue())
                            .write()
                            .mode("append")
                            .orc(data.resolve(table.getKey()).toString());
                }
            }
            duckDb.run(DuckDb.SPARK_NULL_ORDER);
            for (Map.Entry<String, String> query : SUITE.queries().entrySet()) {
                EXPECTED.put(query.getKey(), duckDb.run(DuckDb.dialect(query.getValue())));
            }
        }
    }

    @Test
    void embedded() throws IOException, SQLException {
        check("jdbc:troupe:", true);
    }

    @Test
    void embeddedWithNoCacheAndNoStatistics() throws IOException, SQLException {
        check("jdbc:troupe:?troupe.cache.size=0", false);
    }

    @Test
    void onThreeNodesInThisJvm() throws IOException, SQLException {
        check("jdbc:troupe:?nodes=3", true);
    }

    @Test
    void onThreeNodeProcesses(@TempDir Path directory) throws IOException, SQLException {
        try (NodeProcesses cluster = new NodeProcesses(directory)) {
            check(cluster.start(3), false);
        }
    }

    @Test
    void onThreeNodesWithTheWarehouseInS3() throws IOException, SQLException {
        String url = "jdbc:troupe:%s/warehouse?nodes=3&troupe.s3.endpoint=%s"
                .formatted(TestS3.newBucket(), TestS3.endpoint());
        try (JdbcEngine troupe = new JdbcEngine(DriverManager.getConnection(url))) {
            for (String table : SUITE.tables().keySet()) {
                troupe.run("CREATE TABLE %s AS SELECT * FROM orc.`%s`".formatted(table, data.resolve(table)));
            }
            assertThat(troupe.run("SHOW FILES IN lineitem"))
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(file.toString()).contains("s3://"));
            checkAnswers(troupe);
        }
    }

    private static void check(String url, boolean analyze) throws IOException, SQLException {
        try (JdbcEngine troupe = new JdbcEngine(DriverManager.getConnection(url))) {
            for (String table : SUITE.tables().keySet()) {
                troupe.run("CREATE TABLE %s USING orc LOCATION '%s'".formatted(table, data.resolve(table)));
                if (analyze) {
                    troupe.run("ANALYZE TABLE " + table + " COMPUTE STATISTICS FOR ALL COLUMNS");
                }
            }
            checkAnswers(troupe);
        }
    }

    private static void checkAnswers(JdbcEngine troupe) throws IOException, SQLException {
        for (Map.Entry<String, String> query : SUITE.queries().entrySet()) {
            List<List<Object>> expected = EXPECTED.get(query.getKey());
            assertThat(expected).as(query.getKey()).isNotEmpty();
            assertThat(Answers.BY_VALUE.difference(expected, troupe.run(query.getValue())))
                    .as(query.getKey())
                    .isEmpty();
        }
    }
}
