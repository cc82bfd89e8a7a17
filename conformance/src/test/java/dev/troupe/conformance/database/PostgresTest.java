package dev.troupe.conformance.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.troupe.DataFrame;
import dev.troupe.Session;
import dev.troupe.Troupe;
import dev.troupe.TroupeException;
import dev.troupe.spi.Result;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Uses the server on loopback that {@code scripts/with-postgres} starts, and is skipped without it. */
@EnabledIfEnvironmentVariable(
        named = "TROUPE_TEST_POSTGRES",
        matches = "jdbc:postgresql://127\\.0\\.0\\.1:.*",
        disabledReason = "No PostgreSQL. Run: scripts/with-postgres mvn verify")
class PostgresTest {
    private static final String URL = System.getenv("TROUPE_TEST_POSTGRES");
    private static final String PASSWORD = "test-secret";
    private static final Properties LOGIN = new Properties();
    private static Connection postgres;
    private static Session session;

    @BeforeAll
    static void open() throws SQLException {
        LOGIN.putAll(Map.of("user", "test", "password", PASSWORD));
        postgres = DriverManager.getConnection(URL, LOGIN);
        session = Troupe.builder()
                .config("troupe.nodes", "2")
                .config("troupe.session.time-zone", "Asia/Tokyo")
                .open();
        execute("""
CREATE TYPE mood AS ENUM ('sad', 'ok');
CREATE COLLATION caseless (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
CREATE TABLE odd (id int, word text COLLATE caseless, code char(3), mood mood, "a ""b" float8, price numeric(6, 2), day date, at timestamp, zoned timestamptz);
INSERT INTO odd VALUES
  (1, 'a', 'a', 'sad', 'NaN', 1.5, '2024-01-31', '2024-01-31 09:00', '2024-01-31 00:00Z'),
  (2, 'B', 'ab', 'ok', '-0', -2, '0001-01-01', '1999-12-31 23:59:59.999999', '1970-01-01 00:00Z'),
  (3, 'A', 'abc', 'ok', 2.5, 9999.99, '2030-01-01', '2024-02-01', '2030-01-01 00:00Z'),
  (4, 'it''s', '', NULL, '-Infinity', NULL, NULL, NULL, NULL),
  (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)""");
    }

    @AfterAll
    static void close() throws SQLException {
        session.close();
        postgres.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '#', textBlock = """
word = 'a'; 1
word <> 'a'; 2 3 4
word < 'a'; 2 3
word IN ('it\\'s', 'b', '中'); 4
code = 'ab'; 2
mood < 'p' OR mood = 'none'; 2 3
`a "b` > 1e300; 1
`a "b` = 0; 2
`a "b` = double('NaN'); 1
price BETWEEN -2 AND 1.5; 1 2
day < DATE '1000-01-01' OR day IS NULL; 2 4 null
day >= DATE '2024-01-31'; 1 3
at = TIMESTAMP '2024-01-31 00:00:00Z'; 1
zoned <= TIMESTAMP '2024-01-31 09:00:00'; 1 2
id <=> NULL OR id > 3; 4 null""")
    void filtersMeanWhatTheyDoHere(String condition, String ids) {
        assertThat(texts(read("odd").where(condition).select("id"))).containsExactly(ids.split(" ", -1));
    }

    @Test
    void asksOnlyForTheRowsAndColumnsThatItNeeds() throws SQLException {
        execute("CREATE VIEW guarded AS SELECT id, 6 / (id - 1) AS fails_for_one FROM odd");
        assertThat(read("guarded").select("id").collectAsList()).hasSize(5);
        assertThat(texts(read("guarded").where("id = 3"))).containsExactly("3|3");
        assertThatThrownBy(() -> read("guarded").collectAsList()).hasMessageContaining("division by zero");
    }

    @ParameterizedTest
    @CsvSource({
        "id, 2, 3, 7",
        "id, -9223372036854775808, 9223372036854775807, 3",
        "a \"b, 0, 3, 3",
        "day, 2020-01-01, 2025-01-01, 3",
        "at, 2024-01-31, 2024-01-31 18:00:00, 2",
        "zoned, 2000-01-01, 2025-01-01, 3"
    })
    void partsHaveEachRowOnce(String column, String lower, String upper, int parts) {
        DataFrame rows = session.read()
                .options(Map.of(
                        "partitionColumn", column, "lowerBound", lower, "upperBound", upper, "numPartitions", parts))
                .jdbc(URL, "odd", LOGIN);
        assertThat(texts(rows.select("id"))).containsExactly("1", "2", "3", "4", "null");
    }

    @Test
    void streamsAndStopsAQueryThatNeverEnds() {
        DataFrame endless = read("(SELECT generate_series(1, 1e15::bigint) AS n) AS endless");
        assertThat(texts(endless.limit(2))).containsExactly("1", "2");
        read("(SELECT pg_sleep(600)::text AS slow) AS sleeper").createOrReplaceTempView("slow");
        try (Result _ = session.execute("SELECT * FROM slow", Map.of())) {
            await().until(() -> !ofPostgres("SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'")
                    .isEmpty());
        }
        await().until(() -> ofPostgres("SELECT 1 FROM pg_stat_activity WHERE backend_type = 'client backend'")
                        .size()
                == 1);
    }

    @Test
    void writesAndReadsEachType() throws SQLException {
        DataFrame rows = session.sql("""
SELECT true AS `Select`, 1S AS `x"; --`, 2 i, 3L l, 0.1F f, double('NaN') d, 1.50BD n, '中''\\\\' s, X'00FF' b, DATE '1500-02-28' day,
  TIMESTAMP '2024-03-10 02:30:00.123456' at, array(1, NULL) ints, array('a,"b', NULL) words, array(TIMESTAMP '2024-01-01 09:00:00') times
UNION ALL SELECT NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL""");
        rows.write().jdbc(URL, "public.\"All types\"", LOGIN);
        assertThat(
                        ofPostgres(
                                "SELECT concat_ws('|', \"x\"\"; --\", f, d, n, b, day, at AT TIME ZONE 'UTC', ints, words[1], times[1] AT TIME ZONE 'UTC') FROM \"All types\" WHERE \"Select\""))
                .containsExactly(
                        "1|0.1|NaN|1.50|\\x00ff|1500-02-28|2024-03-09 17:30:00.123456|{1,NULL}|a,\"b|2024-01-01 00:00:00");
        DataFrame back = read("\"All types\"");
        assertThat(back.schema().types()).isEqualTo(rows.schema().types());
        assertThat(back.collectAsList()).containsExactlyInAnyOrderElementsOf(rows.collectAsList());
    }

    @Test
    void aValueThatDoesNotFitIsAnError() {
        String third = "(SELECT 1 / 3.0 AS third) AS t";
        assertThatThrownBy(() -> read(third).collectAsList()).hasMessageContaining("customSchema");
        assertThat(texts(session.read()
                        .option("customSchema", "third DECIMAL(3, 2)")
                        .jdbc(URL, third, LOGIN)
                        .where("third = 0.33")))
                .containsExactly("0.33");
        assertThatThrownBy(() -> read("(SELECT 'infinity'::date AS day) AS t").collectAsList())
                .hasMessageContaining("infinity of `day` does not fit");
    }

    @Test
    void saveModes() throws SQLException {
        session.range(2).write().jdbc(URL, "modes", LOGIN);
        assertThatThrownBy(() -> session.range(1).write().jdbc(URL, "modes", LOGIN))
                .hasMessageContaining("ALREADY_EXISTS");
        session.range(9).write().mode("ignore").jdbc(URL, "modes", LOGIN);
        session.range(2, 3).toDF("ID").write().mode("append").jdbc(URL, "modes", LOGIN);
        assertThat(ofPostgres("SELECT id FROM modes")).containsExactly("0", "1", "2");
        read("modes")
                .selectExpr("id + 10 AS id")
                .write()
                .mode("overwrite")
                .option("truncate", true)
                .jdbc(URL, "modes", LOGIN);
        read("modes").selectExpr("id * 2 AS twice").write().mode("overwrite").jdbc(URL, "modes", LOGIN);
        assertThat(ofPostgres("SELECT twice FROM modes")).containsExactly("20", "22", "24");
    }

    @Test
    void appendsByNameIntoTheTablesOwnTypes() throws SQLException {
        execute("CREATE TABLE own (id serial, mood mood, doc jsonb, at timestamp)");
        session.sql("SELECT TIMESTAMP '2024-01-01 00:00:00Z' AS at, '[1]' AS doc, 'ok' AS mood")
                .write()
                .mode("append")
                .jdbc(URL, "own", LOGIN);
        assertThat(ofPostgres("SELECT own::text FROM own")).containsExactly("(1,ok,[1],\"2024-01-01 09:00:00\")");
    }

    @Test
    void aWriteThatFailsLeavesNothing() throws SQLException {
        execute("CREATE TABLE kept (id bigint CHECK (id <> 5000)); INSERT INTO kept VALUES (-1)");
        DataFrame failing = session.range(6000).selectExpr("1 div (id - 5999) AS id");
        assertThatThrownBy(() -> session.range(6000).write().mode("append").jdbc(URL, "kept", LOGIN))
                .hasMessageContaining("check constraint");
        assertThatThrownBy(() -> failing.write().mode("overwrite").jdbc(URL, "kept", LOGIN))
                .hasMessageContaining("DIVIDE_BY_ZERO");
        assertThatThrownBy(() -> failing.write()
                        .mode("overwrite")
                        .option("truncate", true)
                        .jdbc(URL, "kept", LOGIN))
                .hasMessageContaining("DIVIDE_BY_ZERO");
        assertThatThrownBy(() -> failing.write().jdbc(URL, "never", LOGIN)).hasMessageContaining("DIVIDE_BY_ZERO");
        assertThatThrownBy(() -> failing.write().jdbc(URL, "x (id int); DROP TABLE kept; --", LOGIN))
                .hasMessageContaining("is the name of a table");
        assertThat(ofPostgres("SELECT id FROM kept")).containsExactly("-1");
        assertThat(ofPostgres("SELECT tablename FROM pg_tables WHERE tablename = 'never' OR tablename LIKE 'troupe%'"))
                .isEmpty();
    }

    @Test
    void noTextShowsThePassword() {
        String using = " USING jdbc OPTIONS (url '%s?user=test&password=%s', ".formatted(URL, PASSWORD);
        session.sql("CREATE TEMPORARY VIEW remote" + using + "query 'SELECT id FROM odd')");
        assertThat(texts(session.sql("SELECT sum(r.id) FROM remote r JOIN range(3) USING (id)")))
                .containsExactly("3");
        assertThat(session.sql("EXPLAIN EXTENDED SELECT * FROM remote").first().getString(0))
                .contains("jdbc query")
                .doesNotContain(PASSWORD);
        for (String sql : List.of(
                "CREATE TEMPORARY VIEW v" + using + "dbtable 'missing')",
                "CREATE TEMPORARY VIEW v" + using + ")",
                "CREATE TEMPORARY VIEW v" + using.replace("postgresql", "unknown") + "dbtable 'odd')",
                "CREATE TEMPORARY VIEW v" + using.replace("=test&", "=nobody&") + "dbtable 'odd')",
                "CREATE TABLE t" + using + "dbtable 'odd')",
                "CREATE TABLE t (id INT)" + using + "dbtable 'odd')",
                "CREATE TABLE t" + using + "dbtable 'odd', path 'x')")) {
            StringWriter trace = new StringWriter();
            assertThatThrownBy(() -> session.sql(sql))
                    .isInstanceOfSatisfying(TroupeException.class, e -> e.printStackTrace(new PrintWriter(trace)));
            assertThat(trace.toString()).doesNotContain(PASSWORD, "INTERNAL_ERROR");
        }
    }

    private static DataFrame read(String table) {
        return session.read().jdbc(URL, table, LOGIN);
    }

    private static List<String> texts(DataFrame rows) {
        return rows.collectAsList().stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(i -> Objects.toString(row.get(i)))
                        .collect(Collectors.joining("|")))
                .sorted()
                .toList();
    }

    private static void execute(String sql) throws SQLException {
        try (Statement statement = postgres.createStatement()) {
            statement.execute(sql);
        }
    }

    private static List<String> ofPostgres(String sql) throws SQLException {
        List<String> values = new ArrayList<>();
        try (Statement statement = postgres.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
                values.add(rows.getString(1));
            }
        }
        return values.stream().sorted().toList();
    }
}
