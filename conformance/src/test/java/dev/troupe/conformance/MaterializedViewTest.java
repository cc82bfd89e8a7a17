package dev.troupe.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.Row;
import dev.troupe.Session;
import dev.troupe.Troupe;
import dev.troupe.types.DataTypes;
import dev.troupe.udf.UDF1;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each answer is compared with that of the same query over the base tables. */
class MaterializedViewTest {
    private static final String RULE = "ReadMaterializedView";
    private static final Session SESSION = Troupe.builder().open();

    @BeforeAll
    static void createViews() {
        Stream.of(
                        "CREATE TABLE sale AS SELECT id, int(id % 50) shop, nullif(int(id % 7), 3) day, CAST(nullif(id % 101, 0) / 7 AS DECIMAL(9,2)) price FROM range(20000)",
                        "CREATE TABLE shop AS SELECT int(id) id, concat('city', id % 5) city FROM range(40)",
                        "CREATE TABLE city AS SELECT concat('city', id % 5) name, id % 2 land FROM range(7)",
                        "CREATE MATERIALIZED VIEW daily AS SELECT city, day, sum(price) total, count(price) priced, count(*) n, min(price) least, count(DISTINCT shop) shops FROM sale JOIN shop ON shop = shop.id WHERE shop >= 10 GROUP BY city, day",
                        "CREATE MATERIALIZED VIEW dear (sale, shop, doubled) AS SELECT id, shop, price * 2 FROM sale WHERE price > 14",
                        "CREATE MATERIALIZED VIEW nothing AS SELECT count(*) n, sum(price) total FROM sale WHERE day * 2 = 99")
                .forEach(SESSION::sql);
    }

    @AfterAll
    static void close() {
        SESSION.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT city, day, count(DISTINCT shop) FROM shop, sale WHERE shop.id = shop AND 10 <= shop GROUP BY day, city",
                "SELECT city, sum(price), avg(price), count(*), min(price) FROM sale JOIN shop ON shop = shop.id WHERE shop.id >= 10 GROUP BY city",
                "SELECT day % 2, max(city), count(DISTINCT city) FROM sale JOIN shop ON shop = shop.id WHERE shop >= 10 AND day > 1 GROUP BY 1 HAVING count(*) > 1",
                "SELECT count(*), sum(price) FROM sale JOIN shop ON shop = shop.id WHERE shop >= 10 AND length(city) = 99",
                "SELECT land, sum(price), count(*) FROM sale, shop, city WHERE shop = shop.id AND city = name AND shop >= 10 GROUP BY land",
                "SELECT id, price * 2 FROM sale WHERE price > 14 AND shop < 9",
                "SELECT city, count(*) FROM sale JOIN shop ON shop = shop.id WHERE price > 14 GROUP BY city",
                "SELECT * FROM shop WHERE EXISTS (SELECT 1 FROM sale WHERE price > 14 AND sale.id = shop.id * 100)",
                "SELECT count(*), sum(price) FROM sale WHERE day * 2 = 99"
            })
    void answersFromAView(String query) {
        assertThat(readsView(SESSION, query)).isTrue();
        assertSameWithoutViews(query);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT city, sum(price) FROM sale JOIN shop ON shop = shop.id WHERE shop >= 9 GROUP BY city",
                "SELECT city, sum(price) FROM sale JOIN shop ON shop = shop.id WHERE shop >= 11 GROUP BY city",
                "SELECT city, max(price) FROM sale JOIN shop ON shop = shop.id WHERE shop >= 10 GROUP BY city",
                "SELECT city, count(DISTINCT shop) FROM sale JOIN shop ON shop = shop.id WHERE shop >= 10 GROUP BY city",
                "SELECT city, sum(day) FROM sale JOIN shop ON shop = shop.id WHERE shop >= 10 GROUP BY city",
                "SELECT city, count(*) FROM sale LEFT JOIN shop ON shop = shop.id WHERE shop >= 10 GROUP BY city",
                "SELECT city, count(*) FROM sale JOIN shop ON day = shop.id WHERE shop >= 10 GROUP BY city",
                "SELECT id, day FROM sale WHERE price > 14",
                "SELECT id FROM sale WHERE price > 14 OR price IS NULL",
                "SELECT land, count(*) FROM sale, city WHERE day * 2 = 99 GROUP BY land"
            })
    void leavesAQueryThatNoViewCovers(String query) {
        assertThat(readsView(SESSION, query)).isFalse();
    }

    @Test
    void aWriteByAnotherEngineMakesAViewStaleUntilItIsRefreshed(@TempDir Path warehouse) {
        String query = "SELECT sum(id) FROM hit WHERE id % 2 = 0";
        try (Session reader = Troupe.builder().warehouse(warehouse.toString()).open()) {
            reader.sql("CREATE TABLE hit AS SELECT * FROM range(1000)");
            reader.sql("CREATE MATERIALIZED VIEW parity AS SELECT id % 2 odd, sum(id) total FROM hit GROUP BY 1");
            assertThat(readsView(reader, query)).isTrue();

            try (Session writer =
                    Troupe.builder().warehouse(warehouse.toString()).open()) {
                writer.sql("INSERT INTO hit VALUES (1000)");
            }
            assertThat(readsView(reader, query)).isFalse();
            assertThat(reader.sql(query).first().getLong(0)).isEqualTo(250_500);
            assertThat(reader.sql("SELECT total FROM parity WHERE odd = 0")
                            .first()
                            .getLong(0))
                    .isEqualTo(249_500);

            reader.sql("REFRESH MATERIALIZED VIEW parity");
            assertThat(readsView(reader, query)).isTrue();
            assertThat(reader.sql(query).first().getLong(0)).isEqualTo(250_500);

            reader.sql("CREATE OR REPLACE TABLE hit AS SELECT * FROM range(100)");
            assertThat(reader.sql(query).first().getLong(0)).isEqualTo(2450);
        }
    }

    @Test
    void aViewWhoseEntryLacksTheVersionsOfItsTablesIsJudgedByItsFingerprint(@TempDir Path warehouse)
            throws IOException {
        String query = "SELECT sum(id) FROM hit WHERE id % 2 = 0";
        try (Session first = Troupe.builder().warehouse(warehouse.toString()).open()) {
            first.sql("CREATE TABLE hit AS SELECT * FROM range(1000)");
            first.sql("CREATE MATERIALIZED VIEW parity AS SELECT id % 2 odd, sum(id) total FROM hit GROUP BY 1");
        }
        int stripped = 0;
        try (Stream<Path> files = Files.walk(warehouse)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".json")).toList()) {
                String json = Files.readString(file);
                stripped += json.contains("\"baseData\"") ? 1 : 0;
                Files.writeString(file, json.replace("\"baseData\"", "\"unknown\""));
            }
        }
        assertThat(stripped).isPositive();
        try (Session later = Troupe.builder().warehouse(warehouse.toString()).open()) {
            assertThat(readsView(later, query)).isTrue();
            later.sql("INSERT INTO hit VALUES (1000)");
            assertThat(readsView(later, query)).isFalse();
        }
    }

    @Test
    void aViewMadeInAnotherTimeZoneIsNotUsed() {
        String query = "SELECT date(at), count(*) FROM tick GROUP BY 1";
        SESSION.sql("CREATE TABLE tick AS SELECT timestamp_seconds(id * 60) at FROM range(5000)");
        SESSION.sql("SET TIME ZONE 'UTC'");
        SESSION.sql("CREATE MATERIALIZED VIEW ticks AS SELECT date(at) day, count(*) n FROM tick GROUP BY 1");
        assertThat(readsView(SESSION, query)).isTrue();

        SESSION.sql("SET TIME ZONE 'Asia/Tokyo'");
        assertThat(readsView(SESSION, query)).isFalse();
    }

    @Test
    void onlyARefreshChangesAViewAndItsStatementsSpareTables() {
        for (String statement : List.of(
                "INSERT INTO nothing VALUES (1, 1)", "TRUNCATE TABLE daily", "ALTER TABLE dear ADD COLUMN more INT")) {
            assertThatThrownBy(() -> SESSION.sql(statement)).hasMessageContaining("Only REFRESH");
        }
        for (String statement : List.of(
                "DROP MATERIALIZED VIEW sale",
                "REFRESH MATERIALIZED VIEW sale",
                "CREATE OR REPLACE MATERIALIZED VIEW sale AS SELECT 1 one")) {
            assertThatThrownBy(() -> SESSION.sql(statement)).hasMessageContaining("is not a materialized view");
        }
        SESSION.sql("CREATE MATERIALIZED VIEW passing AS SELECT 1 one");
        SESSION.sql("DROP MATERIALIZED VIEW passing");
        assertThatThrownBy(() -> SESSION.table("passing")).hasMessageContaining("TABLE_OR_VIEW_NOT_FOUND");
    }

    @Test
    void aPartitionedViewAnswersByItsOwnColumns() {
        String query = "SELECT k, j, count(*) FROM grid WHERE j < 4 GROUP BY k, j";
        SESSION.sql("CREATE TABLE grid AS SELECT id % 3 k, id % 5 j FROM range(9000)");
        SESSION.sql(
                "CREATE MATERIALIZED VIEW cells (K, j, n) PARTITIONED BY (k) AS SELECT k, j, count(*) FROM grid GROUP BY k, j");
        SESSION.sql("REFRESH MATERIALIZED VIEW cells");

        assertThat(readsView(SESSION, query)).isTrue();
        assertSameWithoutViews(query);
    }

    @Test
    void aViewIsShownAsTheStatementThatMakesIt() {
        SESSION.sql("CREATE MATERIALIZED VIEW shown (a, b) DISTRIBUTE BY HASH(b) AS SELECT 1, 2");
        String definition = SESSION.sql("SHOW CREATE TABLE shown").first().getString(0);
        SESSION.sql("DROP MATERIALIZED VIEW shown");
        SESSION.sql(definition);

        assertThat(ManagedTablesTest.rows(SESSION, "DESCRIBE EXTENDED shown"))
                .contains(
                        "b|int|null",
                        "Type|MATERIALIZED_VIEW|",
                        "View Text|SELECT 1, 2|",
                        "Layout|CLUSTERED BY (b) INTO 12 BUCKETS|");
    }

    @Test
    void aGroupOfZerosDoesNotStandForTheirSigns() {
        SESSION.sql("CREATE TABLE zeros AS SELECT IF(id % 2 = 0, 0D, -0D) z FROM range(9000)");
        SESSION.sql("CREATE MATERIALIZED VIEW zero AS SELECT z, string(z) text, count(*) n FROM zeros GROUP BY z");

        assertThat(readsView(SESSION, "SELECT z, count(*) FROM zeros WHERE z < 1 GROUP BY z"))
                .isTrue();
        assertThat(ManagedTablesTest.rows(SESSION, "SELECT string(z), count(*) FROM zeros GROUP BY 1"))
                .containsExactlyInAnyOrder("0.0|4500", "-0.0|4500");
    }

    @Test
    void aViewOverTextThatWasReadInAnotherTimeZoneIsNotUsed(@TempDir Path directory) throws IOException {
        String query = "SELECT unix_seconds(max(at)) FROM log";
        Files.writeString(directory.resolve("log.csv"), "1970-01-01 09:00:00\n".repeat(1000));
        SESSION.sql("SET TIME ZONE 'UTC'");
        SESSION.sql("CREATE TABLE log (at TIMESTAMP) USING csv LOCATION '" + directory + "'");
        SESSION.sql("CREATE MATERIALIZED VIEW latest AS SELECT max(at) at FROM log");
        assertThat(readsView(SESSION, query)).isTrue();

        SESSION.sql("SET TIME ZONE 'Asia/Tokyo'");
        assertThat(SESSION.sql(query).first().getLong(0)).isZero();
    }

    @Test
    void aViewThatCallsAUsersFunctionIsUsedOnlyByName() {
        SESSION.udf().register("twice", (UDF1<Long, Long>) id -> 2 * id, DataTypes.LongType);
        SESSION.sql("CREATE MATERIALIZED VIEW doubled AS SELECT sum(twice(id)) total FROM sale");

        assertThat(readsView(SESSION, "SELECT sum(twice(id)) FROM sale")).isFalse();
    }

    @Test
    void aViewIsNotKeptInTextThatMayChangeItsValues() {
        assertThatThrownBy(
                        () -> SESSION.sql(
                                "CREATE MATERIALIZED VIEW months USING json OPTIONS (dateFormat 'yyyy-MM') AS SELECT DATE '2024-05-17' day"))
                .hasMessageContaining("the option `dateformat` may change");
    }

    private static boolean readsView(Session session, String query) {
        return session.sql("EXPLAIN " + query).first().getString(0).contains(RULE);
    }

    private static void assertSameWithoutViews(String query) {
        List<Row> rows = SESSION.sql(query).collectAsList();
        SESSION.sql("SET troupe.optimizer.disabled-rules = " + RULE);
        try {
            assertThat(readsView(SESSION, query)).isFalse();
            assertThat(rows)
                    .containsExactlyInAnyOrderElementsOf(SESSION.sql(query).collectAsList());
        } finally {
            SESSION.sql("RESET troupe.optimizer.disabled-rules");
        }
    }
}
