package dev.troupe.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.Row;
import dev.troupe.Session;
import dev.troupe.Troupe;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Queries that keep several times their node's memory, against their answers with plenty of it. */
class SpillTest {
    private static final String ROWS = """
CREATE TEMPORARY VIEW t AS
SELECT id, id * 7919 % 150001 AS k, id % 5000 AS g, CASE WHEN id % 10 > 0 THEN 0 ELSE id END AS hot,
       CASE WHEN id % 70000 < 100 THEN id END AS rare, concat('some text of row ', id * 31 % 100003) AS s
FROM range(150000)""";

    private static final Session AMPLE = open("512m");
    private static final Session TIGHT = open("6m");

    @AfterAll
    static void close() {
        AMPLE.close();
        TIGHT.close();
    }

    static Stream<String> queries() {
        return Stream.of(
                "SELECT a.id, b.s, a.s AS t FROM t a FULL JOIN t b ON a.k = b.id + 5",
                "SELECT a.s, b.s AS t FROM t a LEFT JOIN t b ON a.s = b.s JOIN t c ON c.k = b.id AND c.s <> a.s",
                "SELECT a.s FROM t a WHERE a.s NOT IN (SELECT concat(s, repeat('!', g % 2)) FROM t)",
                "SELECT a.s FROM t a WHERE EXISTS (SELECT 1 FROM t b WHERE a.hot = b.hot AND a.s > b.s AND b.g < 1)",
                "SELECT s, count(*), sum(id), max(concat(s, k)) FROM t GROUP BY s",
                "SELECT g, count(DISTINCT s), percentile(k, 0.5) FROM t GROUP BY g",
                "SELECT * FROM (SELECT s, id FROM t ORDER BY s DESC, id LIMIT 100000 OFFSET 777)",
                "SELECT * FROM (SELECT s, rank() OVER (PARTITION BY g ORDER BY s) AS r FROM t) WHERE r < 25",
                "SELECT s, sum(k) OVER (PARTITION BY g ORDER BY id RANGE 20000 PRECEDING) FROM t",
                """
SELECT id, row_number() OVER w, ntile(7) OVER w, lag(s) OVER w, lead(k, 3000, -1) OVER w,
       lag(rare, 2) IGNORE NULLS OVER w, last_value(rare) IGNORE NULLS OVER w, nth_value(s, 9) OVER w,
       sum(k) OVER w, max(s) OVER (PARTITION BY hot ORDER BY id ROWS BETWEEN 5 PRECEDING AND 2 FOLLOWING),
       min(k) OVER (PARTITION BY hot ORDER BY id ROWS BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING),
       count(rare) OVER (PARTITION BY hot ORDER BY id ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
FROM t WINDOW w AS (PARTITION BY hot ORDER BY id)""",
                """
SELECT s, rank() OVER w, dense_rank() OVER w, percent_rank() OVER w, cume_dist() OVER w, avg(k) OVER w,
       count(*) OVER (ORDER BY g DESC RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING)
FROM t WINDOW w AS (ORDER BY g DESC)""",
                "WITH u AS (SELECT s, max(k) AS k FROM t GROUP BY s) SELECT a.s, b.s AS t FROM u a JOIN u b ON a.k = b.k + 1");
    }

    @ParameterizedTest
    @MethodSource("queries")
    void givesTheSameRows(String query) {
        assertThat(digest(TIGHT, query)).isEqualTo(digest(AMPLE, query));
    }

    @Test
    void aSortSpillsAndKeepsItsOrder() {
        String query = "SELECT s, id FROM t ORDER BY s, k DESC";

        assertThat(TIGHT.sql(query).collectAsList().equals(AMPLE.sql(query).collectAsList()))
                .isTrue();
        assertThat(TIGHT.sql("EXPLAIN ANALYZE " + query).first().getString(0)).contains("spilled");
    }

    @Test
    void aHotKeyLargerThanMemoryFinishes() {
        Row row = TIGHT.sql("""
SELECT /*+ BROADCAST(b) */ count(*), count(a.id), sum(length(b.s)) = (SELECT sum(length(s)) FROM t)
FROM (SELECT id, id * 5 AS hot FROM range(200000)) a FULL JOIN t b ON a.hot = b.hot""").first();

        // 135,001 rows match the key 0, and 14,999 one other key each. Of a, 185,000 rows match nothing.
        assertThat(List.of(row.get(0), row.get(1), row.get(2))).containsExactly(335_000L, 335_000L, true);
    }

    @Test
    void concurrentQueriesShareTheMemory() {
        List<String> queries = queries().limit(6).toList();
        try (Session shared = open("24m");
                ExecutorService clients = Executors.newFixedThreadPool(queries.size())) {
            List<CompletableFuture<Row>> digests = queries.stream()
                    .map(query -> CompletableFuture.supplyAsync(() -> digest(shared, query), clients))
                    .toList();

            assertThat(digests.stream().map(CompletableFuture::join).toList())
                    .isEqualTo(
                            queries.stream().map(query -> digest(AMPLE, query)).toList());
        }
    }

    @Test
    void whatCannotSpillFailsClearly() {
        assertThatThrownBy(() -> digest(TIGHT, "SELECT s, sum(k) OVER (ORDER BY id RANGE 10 PRECEDING) FROM t"))
                .hasMessageContainingAll("OUT_OF_MEMORY", "frame of a window", "troupe.memory.limit");
    }

    private static Row digest(Session session, String query) {
        return session.sql("SELECT count(*), bit_xor(xxhash64(struct(*))), sum(hash(struct(*))) FROM (" + query + ")")
                .first();
    }

    private static Session open(String memory) {
        Session session = Troupe.builder()
                .config("troupe.memory.limit", memory)
                .config("troupe.threads", "2")
                .open();
        session.sql(ROWS);
        return session;
    }
}
