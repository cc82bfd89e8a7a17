package dev.troupe.conformance;

import static dev.troupe.functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.troupe.DataFrame;
import dev.troupe.ErrorCode;
import dev.troupe.Session;
import dev.troupe.Troupe;
import dev.troupe.TroupeException;
import dev.troupe.columnar.domain.Domain;
import dev.troupe.columnar.domain.Range;
import dev.troupe.columnar.memory.MemoryBudget;
import dev.troupe.config.Settings;
import dev.troupe.storage.Storage;
import dev.troupe.storage.catalog.TableName;
import dev.troupe.storage.table.Table;
import dev.troupe.types.DataTypes;
import dev.troupe.udf.UDF1;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two engines on one warehouse, which share nothing but its files. The second is a cluster, and keeps nothing that is superseded. */
class ManagedTablesTest {
    @TempDir
    private static Path root;

    private static Session session;
    private static Session other;

    private static final AtomicReference<Runnable> MEANWHILE = new AtomicReference<>(() -> {});

    @BeforeAll
    static void open() {
        session =
                Troupe.builder().warehouse(root.resolve("warehouse").toString()).open();
        other = Troupe.builder()
                .warehouse(root.resolve("warehouse").toString())
                .config("troupe.table.retention", "0s")
                .config("troupe.nodes", "3")
                .open();
    }

    @AfterAll
    static void close() {
        session.close();
        other.close();
    }

    @Test
    void writesTablesFromDataFrames() {
        DataFrame rows = session.range(100).withColumn("part", col("id").mod(2));
        rows.write()
                .partitionBy("part")
                .bucketBy(4, "id")
                .sortBy("id")
                .colocateWith("frames")
                .saveAsTable("frame");
        rows.select("part", "id").write().mode("append").saveAsTable("frame");
        rows.write().mode("ignore").saveAsTable("frame");
        rows.write().insertInto("frame");

        assertThat(rows(other, "SELECT count(*), sum(id), sum(part) FROM frame"))
                .containsExactly("300|14850|150");
        assertFails(ErrorCode.TABLE_OR_VIEW_ALREADY_EXISTS, () -> rows.write().saveAsTable("frame"));
        assertFails(
                ErrorCode.INVALID_TABLE_DEFINITION,
                () -> rows.write().mode("append").bucketBy(5, "id").saveAsTable("frame"));
        assertFails(
                        ErrorCode.INVALID_TABLE_DEFINITION,
                        () -> rows.write()
                                .distributeByHash("id")
                                .colocateWith("frames")
                                .saveAsTable("misfit"))
                .hasMessageContaining("it has 12 buckets, and `default.frame` has 4");

        session.table("frame")
                .filter("id < 2")
                .write()
                .mode("overwrite")
                .distributeByReplication()
                .saveAsTable("frame");
        assertThat(rows(other, "SELECT count(*) FROM frame")).containsExactly("6");
        assertThat(rows(other, "DESCRIBE EXTENDED frame")).contains("Layout|DISTRIBUTE BY REPLICATION|");
    }

    @Test
    void showsADefinitionThatMakesTheSameTable() {
        session.sql("""
CREATE TABLE shown (`a.b "c` INT PRIMARY KEY COMMENT 'it\\'s \\\\ "${x}" 😀', `select` DECIMAL(38,7), c CHAR(3) UNIQUE NOT ENFORCED RELY,
  n MAP<STRING, ARRAY<STRUCT<x: DATE>>>, up INT REFERENCES shown, v VARCHAR(9) NOT NULL)
OPTIONS (compression 'zlib') PARTITIONED BY (v) DISTRIBUTE BY HASH(`select`, c) SORTED BY (c) COMMENT 'all kinds'""");
        List<String> definition = rows(other, "SHOW CREATE TABLE shown");
        List<String> description = rows(other, "DESCRIBE shown");
        session.sql("DROP TABLE shown");
        session.sql(definition.getFirst());

        assertThat(rows(other, "SHOW CREATE TABLE shown")).isEqualTo(definition);
        assertThat(rows(other, "DESCRIBE shown")).isEqualTo(description).contains("a.b \"c|int|it's \\ \"${x}\" 😀");
        assertThat(definition.getFirst())
                .contains("UNIQUE (c) NOT ENFORCED RELY", "INTO 12 BUCKETS", "'compression' = 'zlib'");
    }

    @Test
    void readsOnlyTheBucketsAndPartitionsThatCanMatch() {
        session.sql(
                "CREATE TABLE pruned PARTITIONED BY (p) CLUSTERED BY (k) INTO 4 BUCKETS AS SELECT id AS k, id % 2 AS p FROM range(200)");
        assertThat(rows(other, "SELECT count(*) FROM pruned JOIN pruned b USING (k)"))
                .containsExactly("200");
        // The range of keys in each file holds 100, so only its bucket can rule a file out.
        try (Storage storage = new Storage(
                new MemoryBudget(64 << 20),
                Settings.DEFAULTS.with(
                        "troupe.warehouse", root.resolve("warehouse").toString()))) {
            Table table = storage.catalog()
                    .snapshot()
                    .require(new TableName("default", "pruned"))
                    .open();
            Domain hundred = Domain.of(List.of(Range.point(100L)), false);
            Domain even = Domain.of(List.of(Range.point(0L)), false);

            assertThat(table.splits(Map.of())).hasSize(8);
            assertThat(table.splits(Map.of(1, even))).hasSize(4);
            assertThat(table.splits(Map.of(0, hundred))).hasSize(2);
            assertThat(table.splits(Map.of(0, hundred, 1, even))).hasSize(1);
        }
    }

    @Test
    void collectsTheSpreadOfValuesAcrossWrites() {
        session.sql("CREATE TABLE spread AS SELECT id, IF(id % 4 = 0, -1, id) AS skewed FROM range(60000)");
        other.sql("INSERT INTO spread SELECT id, IF(id % 4 = 0, -1, id) FROM range(40000, 100000)");

        try (Storage storage = new Storage(
                new MemoryBudget(64 << 20),
                Settings.DEFAULTS.with(
                        "troupe.warehouse", root.resolve("warehouse").toString()))) {
            Table table = storage.catalog()
                    .snapshot()
                    .require(new TableName("default", "spread"))
                    .open();
            List<Double> bounds = table.statistics(0).spread().quantiles();

            assertThat(table.statistics(0).distinct()).isCloseTo(100_000, withinPercentage(3));
            assertThat(bounds.get(bounds.size() / 4)).isCloseTo(30_000, within(4000.0));
            assertThat(bounds.get(bounds.size() / 2)).isCloseTo(50_000, within(3000.0));
            assertThat(table.statistics(0).spread().frequent()).isEmpty();
            assertThat(table.statistics(1).spread().frequent()).singleElement().satisfies(leader -> {
                assertThat(leader.value()).isEqualTo(-1L);
                assertThat(leader.share()).isCloseTo(0.25, within(0.03));
            });
        }
    }

    @ParameterizedTest
    @CsvSource({"'', 1", "PARTITIONED BY (p), 2", "CLUSTERED BY (k) SORTED BY (k) INTO 3 BUCKETS, 3"})
    void optimizeLeavesAFileForEachPartitionAndBucket(String layout, int files) {
        session.sql("CREATE OR REPLACE TABLE small (k BIGINT, p BIGINT) " + layout);
        for (int i = 0; i < 4; i++) {
            session.sql("INSERT INTO small SELECT 39 - id, id % 2 FROM range(40)");
        }
        other.sql("OPTIMIZE small");

        assertThat(rows(session, "SHOW FILES IN small")).hasSize(files);
        assertThat(rows(session, "SELECT count(*), sum(k) FROM small")).containsExactly("160|3120");
    }

    @Test
    void keepsSupersededFilesForTheRetentionAndDeadOnesForDays() throws IOException {
        session.sql("CREATE TABLE kept AS SELECT 1 AS n");
        Path old = file("kept");
        session.sql("INSERT OVERWRITE kept VALUES (2)");
        Path live = file("kept");
        Path young = Files.createFile(live.resolveSibling("in-progress"));
        Path dead = Files.createFile(live.resolveSibling("dead"));
        for (Path path : List.of(old, live, dead)) {
            Files.setLastModifiedTime(path, FileTime.from(Instant.now().minus(Duration.ofDays(9))));
        }

        session.sql("VACUUM");
        assertThat(List.of(old, live, young)).allMatch(Files::exists);
        assertThat(dead).doesNotExist();

        other.sql("VACUUM");
        assertThat(old.getParent()).doesNotExist();
        assertThat(rows(session, "SELECT * FROM kept")).containsExactly("2");

        other.sql("DROP TABLE kept");
        assertThat(live.getParent().getParent()).doesNotExist();
    }

    @Test
    void racingWritersCannotBothAddAKeyNorOrphanARow() {
        session.sql("CREATE TABLE parent (k INT PRIMARY KEY)");
        session.sql("CREATE TABLE child (k INT REFERENCES parent)");
        for (int round = 0; round < 3; round++) {
            assertThat(race("INSERT INTO parent VALUES (1)", "INSERT INTO parent VALUES (1)"))
                    .containsExactlyInAnyOrder("done", "UNIQUE_VIOLATION");
            assertThat(race("TRUNCATE TABLE parent", "INSERT INTO child VALUES (1)"))
                    .containsExactlyInAnyOrder("done", "FOREIGN_KEY_VIOLATION");
            assertThat(rows(session, "SELECT * FROM child")).isEqualTo(rows(session, "SELECT * FROM parent"));
            session.sql("TRUNCATE TABLE child");
            session.sql("TRUNCATE TABLE parent");
        }
    }

    @Test
    void aRewriteOfWhatItReadLosesNoRacingWrite() {
        session.sql("CREATE TABLE counter AS SELECT 0L AS n");
        for (int round = 0; round < 3; round++) {
            assertThat(race(
                            "INSERT OVERWRITE counter SELECT n + 1 FROM counter",
                            "INSERT OVERWRITE counter SELECT n + 1 FROM counter"))
                    .containsOnly("done");
        }
        assertThat(rows(session, "SELECT * FROM counter")).containsExactly("6");

        assertThat(race("INSERT INTO counter VALUES (7)", "ALTER TABLE counter DISTRIBUTE BY HASH(n)"))
                .containsOnly("done");
        assertThat(rows(session, "SELECT * FROM counter WHERE n IN (6, 7) ORDER BY n"))
                .containsExactly("6", "7");
    }

    @Test
    void racingAppendsThatCreateOneTableAtAPathWriteTheirRowsOnce() {
        Consumer<DataFrame> append = rows -> rows.write()
                .mode("append")
                .option("path", root.resolve("raced").toString())
                .saveAsTable("raced");

        append.accept(session.sql("SELECT " + after(() -> append.accept(other.range(2, 3)), "1") + " AS id"));

        assertThat(rows(session, "SELECT * FROM raced")).containsExactlyInAnyOrder("1", "2");
    }

    @Test
    void aWriteIsHeldToWhatTheColumnsBecameMeanwhile() {
        session.sql("CREATE TABLE keyed (k BIGINT)");
        String value = after(() -> other.sql("ALTER TABLE keyed ADD PRIMARY KEY (k)"), "NULL");
        assertFails(ErrorCode.NOT_NULL_ASSERT_VIOLATION, () -> session.sql("INSERT INTO keyed SELECT " + value));

        session.sql("CREATE TABLE widened (k BIGINT) USING csv");
        session.sql("INSERT INTO widened (k) SELECT "
                + after(() -> other.sql("ALTER TABLE widened ADD COLUMN v INT"), "1"));
        assertThat(rows(session, "SELECT * FROM widened")).containsExactly("1|null");
    }

    @Test
    void aRefreshSparesATableThatHasTakenTheViewsName() {
        session.sql("CREATE MATERIALIZED VIEW usurped AS SELECT " + after(() -> {}, "1") + " AS n");
        MEANWHILE.set(() -> Stream.of("DROP MATERIALIZED VIEW usurped", "CREATE TABLE usurped AS SELECT 2 AS n")
                .forEach(other::sql));

        assertFails(ErrorCode.INVALID_QUERY, () -> session.sql("REFRESH MATERIALIZED VIEW usurped"));
        assertThat(rows(session, "SELECT * FROM usurped")).containsExactly("2");
    }

    @Test
    void bucketsAreNotKeptInTextThatMayChangeTheirKeys() {
        session.sql("CREATE TABLE days (at TIMESTAMP) USING csv OPTIONS (timestampFormat 'yyyy-MM-dd')");

        assertFails(ErrorCode.INVALID_TABLE_DEFINITION, () -> session.sql("ALTER TABLE days DISTRIBUTE BY HASH(at)"));
    }

    @Test
    void refusesAFormatFromTheFutureByName(@TempDir Path warehouse) throws IOException {
        try (Session alone = Troupe.builder().warehouse(warehouse.toString()).open()) {
            alone.sql("CREATE TABLE t (n INT)");
            Path next = Files.writeString(warehouse.resolve("_catalog/v2.json"), "{\"formatVersion\": 99}");

            assertFails(ErrorCode.UNSUPPORTED_FORMAT_VERSION, () -> rows(alone, "SELECT * FROM t"))
                    .hasMessageContainingAll("version 99", "v2.json");
            assertFails(ErrorCode.UNSUPPORTED_FORMAT_VERSION, () -> alone.sql("DROP TABLE t"));
            Files.writeString(next, "{\"formatVersion\": 1, ");
            assertFails(ErrorCode.FAILED_READ_FILE, () -> rows(alone, "SELECT * FROM t"))
                    .hasMessageContaining("v2.json is damaged");
        }
    }

    @Test
    void statisticsOfAUsersFilesLastAsLongAsTheFiles() {
        String location = root.resolve("own").toString();
        session.range(3).write().orc(location);
        session.sql("CREATE TABLE own LOCATION '" + location + "'");
        session.sql("CREATE STATS own");
        assertThat(rows(other, "SHOW STATS own")).contains("own.id|bigint|3|0|3|0|2|8.0");

        session.range(1).write().mode("append").orc(location);
        assertThat(rows(other, "SHOW COLUMN_STATS own")).isEmpty();
    }

    @Test
    void jdbcListsSchemasViewsAndKeysAndATemporaryWarehouseEndsWithItsEngine() throws SQLException {
        Path file;
        try (Connection connection = DriverManager.getConnection("jdbc:troupe:");
                var statement = connection.createStatement()) {
            statement.execute("CREATE SCHEMA shop");
            connection.setSchema("shop");
            statement.execute("CREATE TABLE t (k INT PRIMARY KEY)");
            statement.execute("INSERT INTO t VALUES (1)");
            statement.execute("CREATE VIEW v AS TABLE t");

            assertThat(connection.getSchema()).isEqualTo("shop");
            assertThat(column(connection.getMetaData().getSchemas(), "TABLE_SCHEM"))
                    .containsExactly("default", "shop");
            assertThat(column(connection.getMetaData().getTables(null, "shop", "%", null), "TABLE_TYPE"))
                    .containsExactly("TABLE", "VIEW");
            assertThat(column(connection.getMetaData().getPrimaryKeys(null, "shop", "t"), "COLUMN_NAME"))
                    .containsExactly("k");
            file = Path.of(
                    column(statement.executeQuery("SHOW FILES IN t"), "path").getFirst());
            assertThat(file).exists();
        }
        assertThat(file).doesNotExist();
    }

    private static List<String> column(ResultSet rows, String name) throws SQLException {
        List<String> values = new ArrayList<>();
        try (rows) {
            while (rows.next()) {
                values.add(rows.getString(name));
            }
        }
        return values;
    }

    /** Runs a statement on each engine at once, and says how each ended. */
    private static List<String> race(String first, String second) {
        Phaser start = new Phaser(2);
        return Stream.of(Map.entry(session, first), Map.entry(other, second))
                .map(work -> CompletableFuture.supplyAsync(
                        () -> {
                            start.arriveAndAwaitAdvance();
                            try {
                                work.getKey().sql(work.getValue());
                                return "done";
                            } catch (TroupeException e) {
                                return e.code().name();
                            }
                        },
                        Thread.ofPlatform()::start))
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();
    }

    /** An expression that gives a BIGINT {@code value}, and runs {@code action} when it is first computed. */
    private static String after(Runnable action, String value) {
        MEANWHILE.set(action);
        session.udf()
                .register(
                        "interrupted",
                        (UDF1<Long, Long>) same -> {
                            MEANWHILE.getAndSet(() -> {}).run();
                            return same;
                        },
                        DataTypes.LongType);
        return "interrupted(bigint(" + value + "))";
    }

    private static Path file(String table) {
        return Path.of(
                session.sql("SHOW FILES IN " + table).collectAsList().getFirst().getString(0));
    }

    static List<String> rows(Session in, String sql) {
        return in.sql(sql).collectAsList().stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(i -> String.valueOf(row.get(i)))
                        .collect(Collectors.joining("|")))
                .toList();
    }

    static AbstractThrowableAssert<?, ?> assertFails(ErrorCode code, ThrowingCallable action) {
        return assertThatThrownBy(action)
                .isInstanceOfSatisfying(
                        TroupeException.class,
                        e -> assertThat(e.code()).as(e.getMessage()).isEqualTo(code));
    }
}
