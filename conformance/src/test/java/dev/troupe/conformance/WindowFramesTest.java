package dev.troupe.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.benchmarks.Answers;
import dev.troupe.benchmarks.DuckDb;
import dev.troupe.benchmarks.peer.JdbcEngine;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random windows over rows with NULLs, ties and partitions of all sizes, with DuckDB as the oracle. */
class WindowFramesTest {
    /** Both engines compute the same rows. {@code id} is unique, and {@code k} has gaps. */
    private static final String TABLE = """
CREATE TEMPORARY VIEW t AS SELECT id,
  CASE WHEN id % 11 = 0 THEN NULL WHEN id % 3 = 0 THEN 0 ELSE id * id % 37 END AS p,
  CASE WHEN id % 13 = 0 THEN NULL ELSE id * 7919 % 101 % 40 * 2 END AS k,
  CASE WHEN id % 5 < 2 THEN NULL ELSE id * 31 % 97 - 40 END AS x,
  CASE WHEN id % 7 = 0 THEN NULL ELSE CAST(id * 17 % 23 AS DOUBLE) / 4 END AS d,
  CASE WHEN id % 4 = 0 THEN NULL ELSE 's' || CAST(id * 13 % 29 AS STRING) END AS s,
  CAST(id * 37 % 91 - 45 AS DECIMAL(10, 0)) * 1000000000000000000 AS w
FROM range(300) r(id)""";

    private static final List<String> AGGREGATES = List.of(
            "count(*)",
            "count(s)",
            "sum(x)",
            "sum(d)",
            "sum(w)",
            "avg(x)",
            "min(x)",
            "max(x)",
            "max(d)",
            "min(s)",
            "max(w)",
            "var_pop(d)",
            "sum(x) FILTER (WHERE d > 2)");

    /** These tell apart the rows that tie, so they get an order without ties. */
    private static final List<String> PICKS = List.of(
            "first_value(s)",
            "last_value(x)",
            "nth_value(w, 3)",
            "first_value(x IGNORE NULLS)",
            "last_value(s IGNORE NULLS)",
            "nth_value(x, 2 IGNORE NULLS)");

    private static final List<String> UNFRAMED = List.of(
            "row_number()", "ntile(7)", "lead(s)", "lag(x, 3, -1)", "lead(x, 2, id)", "lag(x, 2, 99 IGNORE NULLS)");
    private static final List<String> RANKS = List.of("rank()", "dense_rank()", "percent_rank()", "cume_dist()");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:troupe:",
                "jdbc:troupe:?troupe.batch.rows=7",
                "jdbc:troupe:?troupe.batch.rows=9&troupe.memory.operator-limit=0"
            })
    void framesAgree(String url) throws SQLException {
        Random random = new Random(url.length());
        List<String> queries = new ArrayList<>();
        for (int round = 0; round < 16; round++) {
            String order = (random.nextInt(4) == 0 ? "" : "PARTITION BY p ") + "ORDER BY k "
                    + (random.nextBoolean() ? "ASC" : "DESC") + (random.nextBoolean() ? " NULLS FIRST" : " NULLS LAST");
            String rows = order + ", id ROWS " + frame(random);
            queries.add(Stream.of(
                            over(AGGREGATES, order + " RANGE " + frame(random)),
                            over(AGGREGATES, rows),
                            over(PICKS, rows),
                            over(UNFRAMED, order + ", id"),
                            over(RANKS, order))
                    .collect(Collectors.joining(", ", "SELECT id, ", " FROM t ORDER BY id")));
        }
        compare(url, TABLE, queries);
    }

    /** There are enough rows for several threads, and for the rows that cannot win to be dropped on the way. */
    @Test
    void rankFiltersAgree() throws SQLException {
        List<String> queries = new ArrayList<>();
        for (String partition : List.of("", "PARTITION BY id % 7", "PARTITION BY id % 100000")) {
            for (String function : List.of("rank()", "dense_rank()", "row_number()")) {
                queries.add(
                        "SELECT count(*), sum(r), sum(k) FROM (SELECT k, %s OVER (%s ORDER BY k DESC) AS r FROM t) WHERE r <= 2"
                                .formatted(function, partition));
            }
        }
        compare(
                "jdbc:troupe:",
                "CREATE TEMPORARY VIEW t AS SELECT id, id * 7919 % 1009 AS k FROM range(300000) r(id)",
                queries);
    }

    private static void compare(String url, String table, List<String> queries) throws SQLException {
        try (JdbcEngine oracle = new JdbcEngine(DriverManager.getConnection(DuckDb.URL));
                JdbcEngine troupe = new JdbcEngine(DriverManager.getConnection(url))) {
            oracle.run(table);
            troupe.run(table);
            for (String query : queries) {
                assertThat(Answers.BY_VALUE.difference(oracle.run(query), troupe.run(query)))
                        .as(query)
                        .isEmpty();
            }
        }
    }

    private static String over(List<String> functions, String window) {
        return functions.stream()
                .map(function -> function + " OVER (" + window + ")")
                .collect(Collectors.joining(", "));
    }

    private static String frame(Random random) {
        int start = random.nextInt(-20, 8);
        int end = start + random.nextInt(25);
        return "BETWEEN " + (random.nextInt(3) == 0 ? "UNBOUNDED PRECEDING" : boundary(start)) + " AND "
                + (random.nextInt(3) == 0 ? "UNBOUNDED FOLLOWING" : boundary(end));
    }

    private static String boundary(int offset) {
        return Math.abs(offset) < 2 ? "CURRENT ROW" : Math.abs(offset) + (offset < 0 ? " PRECEDING" : " FOLLOWING");
    }
}
