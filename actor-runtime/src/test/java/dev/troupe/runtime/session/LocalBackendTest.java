package dev.troupe.runtime.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.SaveMode;
import dev.troupe.TroupeException;
import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import dev.troupe.runtime.Engine;
import dev.troupe.spi.Backend;
import dev.troupe.spi.BackendProvider;
import dev.troupe.spi.Result;
import dev.troupe.storage.catalog.Catalog;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Relation;
import dev.troupe.syntax.Statement;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalBackendTest {
    /** Runs for hours, and gives a row now and then. */
    private static final String ENDLESS = "SELECT id FROM range(1000000000000000) WHERE id % 1000 = 0";

    @AutoClose
    private static final Engine ENGINE = Engine.start(Settings.DEFAULTS);

    @AutoClose
    private final Backend session = LocalBackend.sharing(ENGINE, Settings.DEFAULTS.with("troupe.batch.rows", "1000"));

    @TempDir
    private Path root;

    @AfterEach
    void dropTables() {
        Catalog catalog = ENGINE.storage().catalog();
        catalog.update(change -> change.current().names("default").forEach(table -> change.drop(table, true)));
    }

    @Test
    void setsShowsAndResetsSettings() {
        assertThat(sql("SET troupe.batch.rows = 7")).containsExactly("troupe.batch.rows|7");
        assertThat(session.settings().get(Setting.BATCH_ROWS)).isEqualTo(7);
        assertThat(sql("SET")).hasSameSizeAs(Setting.all()).contains("troupe.batch.rows|7", "troupe.nodes|1");
        sql("RESET troupe.batch.rows");
        assertThat(sql("SET troupe.batch.rows")).containsExactly("troupe.batch.rows|1000");

        assertFails(ErrorCode.UNKNOWN_SETTING, () -> sql("SET troupe.batch.row = 7"))
                .hasMessageContainingAll("Did you mean `troupe.batch.rows`?", "line 1");
        assertFails(ErrorCode.INVALID_SETTING_VALUE, () -> sql("SET troupe.batch.rows = many"));
        assertFails(ErrorCode.INVALID_SETTING_VALUE, () -> sql("SET troupe.threads = 3"))
                .hasMessageContaining("--conf");
        sql("SET troupe.dynamic-filters.enabled = false");
        sql("RESET");
        assertThat(session.settings().overrides()).isEqualTo(Map.of("troupe.batch.rows", "1000"));
    }

    @Test
    void aViewKeepsTheViewsThatItWasMadeFrom() {
        sql("CREATE TEMPORARY VIEW v AS SELECT 1 AS n");
        Relation pinned = session.pin(relation("SELECT (SELECT n FROM V)"));
        sql("CREATE OR REPLACE TEMPORARY VIEW v AS SELECT n + 1 AS n FROM v");

        assertThat(sql("SELECT * FROM v")).containsExactly("2");
        assertFails(ErrorCode.TABLE_OR_VIEW_ALREADY_EXISTS, () -> sql("CREATE TEMPORARY VIEW V AS SELECT 3"));
        sql("DROP VIEW v");
        assertThat(rows(session.execute(new Statement.Query(pinned)))).containsExactly("1");
        assertFails(ErrorCode.TABLE_OR_VIEW_NOT_FOUND, () -> sql("DROP VIEW v"));
        assertThat(sql("DROP VIEW IF EXISTS v")).isEmpty();
    }

    @Test
    void pinsOnlyTheViewsThatAQueryNames() {
        for (String view : List.of("first", "second", "third")) {
            sql("CREATE TEMPORARY VIEW " + view + " AS SELECT 1 AS n");
        }
        Relation query = new Relation.Filter(
                relation("SELECT * FROM first"), new Expr.Sql("n IN (SELECT n FROM SECOND)", Origin.UNKNOWN));

        assertThat(((Relation.Pinned) session.pin(query)).views()).containsOnlyKeys("first", "second");
    }

    @Test
    void aMistakeInAViewShowsAtOnce() {
        assertFails(ErrorCode.UNRESOLVED_COLUMN, () -> sql("CREATE TEMPORARY VIEW v AS SELECT nothing"));
        assertFails(
                        ErrorCode.PATH_NOT_FOUND,
                        () -> sql("CREATE TEMPORARY VIEW v USING orc OPTIONS (path '" + root + "/no')"))
                .hasMessageContaining("line 1");
        assertThat(sql("SHOW TABLES")).isEmpty();
    }

    @Test
    void createsDescribesAnalyzesAndDropsATable() {
        rows(write("SELECT id, CAST(id % 3 AS STRING) AS s FROM range(5000)", SaveMode.ErrorIfExists));
        String create = "TABLE %s t (id BIGINT, s VARCHAR(4)) USING orc LOCATION '" + target() + "'";
        sql("CREATE " + create.formatted(""));
        sql("CREATE " + create.formatted("IF NOT EXISTS"));
        assertFails(ErrorCode.TABLE_OR_VIEW_ALREADY_EXISTS, () -> sql("CREATE " + create.formatted("")));
        sql("CREATE TEMPORARY VIEW v AS SELECT 1.5 AS x");

        assertThat(sql("SHOW TABLES")).containsExactly("default|t|false", "|v|true");
        assertThat(sql("DESCRIBE t")).containsExactly("id|bigint|null", "s|varchar(4)|null");
        assertThat(sql("DESCRIBE v")).containsExactly("x|decimal(2,1)|null");
        assertThat(sql("SELECT count(*), max(id) FROM default.t WHERE s = '0'")).containsExactly("1667|4998");
        assertThat(sql("EXPLAIN SELECT s FROM t")).singleElement().asString().contains("Scan");

        sql("ANALYZE TABLE t COMPUTE STATISTICS");
        sql("ANALYZE TABLE t COMPUTE STATISTICS FOR ALL COLUMNS");
        assertThat(sql("SHOW STATS t(s)")).contains("t.s|varchar(4)|5000|0|3|0|2|1.0");
        assertFails(ErrorCode.UNSUPPORTED_FEATURE, () -> sql("ANALYZE TABLE v COMPUTE STATISTICS FOR ALL COLUMNS"));

        assertFails(ErrorCode.INVALID_QUERY, () -> sql("DROP VIEW t"));
        assertFails(ErrorCode.TABLE_OR_VIEW_NOT_FOUND, () -> sql("DROP TABLE tt"))
                .hasMessageContaining("Did you mean `t`?");
        sql("DROP TABLE t");
        assertFails(ErrorCode.TABLE_OR_VIEW_NOT_FOUND, () -> sql("SELECT * FROM t"));
        assertThat(sql("SELECT count(*) FROM " + files())).containsExactly("5000");
    }

    @Test
    void overwritesTheFilesThatItReads() {
        try (Result result = write("SELECT id FROM range(1, 4)", SaveMode.Ignore)) {
            assertThat(result.schema().size()).isZero();
        }
        rows(write("SELECT id * 10 AS id FROM " + files(), SaveMode.Overwrite));
        rows(write("SELECT id + 1 AS id FROM " + files(), SaveMode.Append));
        rows(write("SELECT 0L AS id", SaveMode.Ignore));

        assertThat(sql("SELECT id FROM " + files() + " ORDER BY id"))
                .containsExactly("10", "11", "20", "21", "30", "31");
        assertFails(ErrorCode.PATH_ALREADY_EXISTS, () -> rows(write("SELECT 1 AS id", SaveMode.ErrorIfExists)))
                .hasMessageContaining("called from App.main");
    }

    @Test
    void aFailedWriteLeavesTheOldData() {
        rows(write("SELECT 1 AS n", SaveMode.Overwrite));

        assertFails(
                ErrorCode.DIVIDE_BY_ZERO,
                () -> rows(write("SELECT 1 / (id - 50000) AS n FROM range(60000)", SaveMode.Overwrite)));
        assertThat(root.toFile().list()).containsExactly("out");
        assertThat(sql("SELECT * FROM " + files())).containsExactly("1");
    }

    @Test
    void aCancelledWriteLeavesTheOldData() {
        rows(write("SELECT 1 AS n", SaveMode.Overwrite));

        try (Result result = write(ENDLESS, SaveMode.Overwrite)) {
            awaitStagedFile();
            result.cancel();
            assertFails(ErrorCode.QUERY_CANCELLED, result::next);
            assertThat(root.toFile().list()).containsExactly("out");
        }
        assertThat(sql("SELECT * FROM " + files())).containsExactly("1");
    }

    @Test
    void closingASessionStopsItsStatementsAndNoOthers() {
        try (Backend other = LocalBackend.sharing(ENGINE, Settings.DEFAULTS);
                Result query = session.execute(new Statement.Query(relation("SELECT max(id) FROM (" + ENDLESS + ")")));
                Result write = write(ENDLESS, SaveMode.Overwrite)) {
            sql("CREATE TEMPORARY VIEW v AS SELECT 1");
            assertThat(rows(other.execute(other.parse("SHOW TABLES", Map.of()))))
                    .isEmpty();
            awaitStagedFile();
            session.close();

            assertThat(root).isEmptyDirectory();
            assertFails(ErrorCode.QUERY_CANCELLED, query::next);
            assertFails(ErrorCode.QUERY_CANCELLED, write::next);
            assertFails(ErrorCode.SESSION_CLOSED, () -> sql("SELECT 1"));
            assertThat(rows(other.execute(other.parse("SELECT 1", Map.of())))).containsExactly("1");
        }
    }

    @Test
    void theProviderOpensAWarehouseThatOutlivesItsEngine() {
        rows(write("SELECT 42 AS n", SaveMode.Overwrite));
        BackendProvider provider =
                ServiceLoader.load(BackendProvider.class).findFirst().orElseThrow();
        Settings settings = Settings.DEFAULTS.with(
                Setting.WAREHOUSE.key(), root.resolve("warehouse").toString());

        try (Backend first = provider.open(settings)) {
            rows(first.execute(first.parse("CREATE TABLE kept USING orc LOCATION '" + target() + "'", Map.of())));
        }
        try (Backend second = provider.open(settings)) {
            assertThat(rows(second.execute(second.parse("SELECT n FROM kept", Map.of()))))
                    .containsExactly("42");
        }
    }

    private void awaitStagedFile() {
        await().until(() -> {
            try (Stream<Path> paths = Files.walk(root)) {
                return paths.anyMatch(path -> String.valueOf(path.getParent()).contains(".troupe-staging"));
            }
        });
    }

    private Path target() {
        return root.resolve("out");
    }

    private String files() {
        return "orc.`" + target() + "`";
    }

    private Result write(String query, SaveMode mode) {
        return session.execute(new Statement.Write(
                relation(query),
                "orc",
                target().toString(),
                mode,
                Map.of(),
                List.of(),
                new Origin.CallSite("App.main")));
    }

    private Relation relation(String query) {
        return ((Statement.Query) session.parse(query, Map.of())).relation();
    }

    private List<String> sql(String text) {
        return rows(session.execute(session.parse(text, Map.of())));
    }

    private static List<String> rows(Result result) {
        try (result) {
            return Stream.generate(result::next)
                    .takeWhile(Objects::nonNull)
                    .map(row -> IntStream.range(0, row.size())
                            .mapToObj(i -> String.valueOf(row.get(i)))
                            .collect(Collectors.joining("|")))
                    .toList();
        }
    }

    private static AbstractThrowableAssert<?, ?> assertFails(ErrorCode code, ThrowingCallable action) {
        return assertThatThrownBy(action)
                .isInstanceOfSatisfying(
                        TroupeException.class,
                        e -> assertThat(e.code()).as(e.getMessage()).isEqualTo(code));
    }
}
