package dev.troupe.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.troupe.DataFrame;
import dev.troupe.Session;
import dev.troupe.Troupe;
import dev.troupe.profile.QueryProfile;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Profiles of queries on three nodes, and through them which task on which node had which dynamic filter. */
class ProfileTest {
    private static final int SALES = 300_000;
    private static final String STAR =
            "SELECT count(*), max(day + i_id) FROM sales JOIN items ON item = i_id WHERE i_kind = 7";

    @TempDir
    static Path data;

    private static Session troupe;

    /** Each of 3,000 items has 100 sales, and one item in 100 is of each kind. Sales are in the order of their days. */
    @BeforeAll
    static void writeTables() {
        troupe = Troupe.builder().nodes(3).config("troupe.threads", 2).open();
        table(
                "sales",
                "SELECT id % 3000 item, concat('item ', id % 3000) label, id % 3000 * 1000000007 sparse, id div 1000 day FROM range("
                        + SALES + ")");
        table(
                "items",
                "SELECT id i_id, concat('item ', id) i_label, id * 1000000007 i_sparse, id % 100 i_kind FROM range(3000)");
        table("days", "SELECT id d_id, id div 10 d_month FROM range(300)");
    }

    private static void table(String name, String query) {
        String path = data.resolve(name).toString();
        troupe.sql(query).write().orc(path);
        troupe.read().orc(path).createOrReplaceTempView(name);
    }

    @AfterAll
    static void stop() {
        troupe.close();
    }

    @BeforeEach
    void shuffleEveryJoin() {
        troupe.sql("RESET");
        troupe.sql("SET troupe.join.strategy = shuffle");
    }

    @Test
    void aFilterReachesTheProbeSidesTaskOnEveryNodeBeforeItShuffles() {
        QueryProfile profile = troupe.sql(STAR).profile();
        QueryProfile.Filter filter = only(profile.filters());
        QueryProfile.Target target = only(filter.targets());
        QueryProfile.Stage maker = profile.stages().get(filter.fromStage());
        QueryProfile.Stage scanner = profile.stages().get(target.stage());

        assertThat(List.of(filter.key(), target.column())).containsExactly("i_id", "item");
        assertThat(scanner.tasks().stream().map(QueryProfile.Task::node).distinct())
                .hasSize(3);
        assertThat(target.uses())
                .extracting(QueryProfile.Use::task, QueryProfile.Use::node, QueryProfile.Use::kind)
                .containsExactlyElementsOf(scanner.tasks().stream()
                        .map(task -> tuple(task.index(), task.node(), "exact set"))
                        .toList());
        long made = maker.tasks().stream()
                .mapToLong(QueryProfile.Task::endNanos)
                .max()
                .orElseThrow();
        assertThat(scanner.tasks()).allMatch(task -> made <= task.startNanos() && task.startNanos() < task.endNanos());
        assertThat(filter.removedRows() + scan(profile, "sales").skippedRows()).isEqualTo(SALES - SALES / 100);
        assertThat(exchangeFrom(profile, scanner.id()).rows()).isEqualTo(SALES / 100);
    }

    @Test
    void withFiltersOffEveryProbeRowIsShuffled() {
        long filteredBytes = troupe.sql(STAR).profile().networkBytes();
        troupe.sql("SET troupe.dynamic-filters.enabled = false");
        QueryProfile profile = troupe.sql(STAR).profile();
        assertThat(profile.filters()).isEmpty();
        assertThat(profile.exchanges()).extracting(QueryProfile.Exchange::rows).contains((long) SALES);
        assertThat(profile.networkBytes()).isGreaterThan(10 * filteredBytes);
    }

    @Test
    void stringsAndSparseNumbersGoInABloomFilter() {
        for (String key : List.of("label", "sparse")) {
            DataFrame count =
                    troupe.sql("SELECT count(*), max(day + i_id) FROM sales JOIN items ON %s = i_%s WHERE i_kind = 7"
                            .formatted(key, key));
            assertThat(count.first().getLong(0)).isEqualTo(SALES / 100);
            QueryProfile profile = count.profile();
            QueryProfile.Target target = only(only(profile.filters()).targets());
            assertThat(target.uses()).hasSize(3).allMatch(use -> use.kind().equals("Bloom"));
            assertThat(exchangeFrom(profile, target.stage()).rows()).isBetween(SALES / 100L, SALES / 50L);
        }
    }

    @Test
    void aFilterLargerThanAMessageArrives() {
        DataFrame count = troupe.sql("""
SELECT count(*) FROM (SELECT * FROM range(0, 3000000000000, 1000000)) big
JOIN range(0, 3000000000000, 10000000) small ON big.id = small.id""");
        QueryProfile profile = count.profile();
        assertThat(only(only(profile.filters()).targets()).uses())
                .hasSize(3)
                .allMatch(use -> use.bytes() > 512 << 10 && use.removedRows() > use.testedRows() * 0.88);
        assertThat(profile.operators().filter(operator -> operator.name().equals("HashJoin")))
                .extracting(QueryProfile.Operator::rows)
                .containsExactly(300_000L);
    }

    @Test
    void aFilterSkipsRowGroups() {
        QueryProfile.Operator scan = scan(
                troupe.sql("SELECT count(*) FROM sales JOIN days ON day = d_id WHERE d_month = 4")
                        .profile(),
                "sales");
        assertThat(scan.rows()).isEqualTo(10_000);
        assertThat(scan.skippedRows()).isGreaterThan(SALES * 3L / 4);
    }

    @Test
    void aFilterSkipsBucketsAndPartitions() {
        troupe.sql(
                "CREATE TABLE dealt USING orc PARTITIONED BY (part) CLUSTERED BY (item) INTO 8 BUCKETS AS SELECT item, item % 3 part FROM sales WHERE day < 30");
        troupe.sql("SET troupe.join.strategy = auto");
        QueryProfile.Operator byBucket = scan(
                troupe.sql("SELECT count(*) FROM dealt JOIN items ON item = i_id WHERE i_label = 'item 1500'")
                        .profile(),
                "dealt");
        assertThat(byBucket.rows()).isEqualTo(10);
        assertThat(byBucket.inputRows()).as("about an eighth").isBetween(3_000L, 4_500L);
        QueryProfile.Operator byPartition = scan(
                troupe.sql("SELECT count(*) FROM dealt JOIN items ON part = i_id WHERE i_label = 'item 1'")
                        .profile(),
                "dealt");
        assertThat(List.of(byPartition.inputRows(), byPartition.skippedRows())).containsExactly(10_000L, 20_000L);
    }

    @Test
    void aBuildSideThatEndsInAnAggregationRunsAheadAndItsFilterPassesAnother() {
        DataFrame joined = troupe.sql("""
SELECT sum(n) FROM (SELECT item, count(*) n FROM sales GROUP BY item)
JOIN (SELECT i_id FROM items GROUP BY i_id HAVING min(i_kind) = 7) ON item = i_id""");
        assertThat(joined.first().getLong(0)).isEqualTo(SALES / 100);
        assertThat(scan(joined.profile(), "sales").rows()).isEqualTo(SALES / 100);
    }

    @Test
    void operatorsHaveTheirRowsBytesAndTimes() {
        QueryProfile profile = troupe.sql("SELECT item, sum(day) FROM sales WHERE item < 300 GROUP BY item")
                .profile();
        QueryProfile.Operator scan = scan(profile, "sales");
        assertThat(scan.rows()).isEqualTo(SALES / 10);
        assertThat(scan.inputRows() + scan.skippedRows()).isEqualTo(SALES);
        assertThat(scan.bytes()).isEqualTo(scan.rows() * 2 * Long.BYTES);
        assertThat(scan.averageCpuNanos()).isPositive().isLessThanOrEqualTo(scan.maxCpuNanos());
        assertThat(profile.stages().getLast().operators().getFirst().rows()).isEqualTo(300);
        assertThat(profile.operators().filter(operator -> operator.name().equals("HashAggregate")))
                .isNotEmpty()
                .allMatch(operator -> operator.peakBytes() > 0
                        && operator.maxCpuNanos() > 0
                        && operator.wallNanos() > 0
                        && operator.qError() >= 1);
        assertThat(QueryProfile.fromJson(profile.toJson())).isEqualTo(profile);
    }

    @Test
    void theOptionsOfExplainChooseWhatItShows() {
        assertThat(explain("ANALYZE"))
                .contains(
                        "actual 3.0K rows",
                        "q-error",
                        "CPU per worker",
                        "exchange: ",
                        "filter 1 from stage 0: exact set",
                        "Planned in ")
                .doesNotContain("Stage 0");
        assertThat(explain("ANALYZE DISTRIBUTED")).contains("Stage 0, on every worker", "task 2 on 127.0.0.1:");
        assertThat(explain("(analyze, timing off, costs off)"))
                .contains("actual 3.0K rows")
                .doesNotContain("CPU", "q-error", "cost");
        assertThat(explain("VERBOSE")).contains("output: [", ", cost ").doesNotContain("actual");
        assertThat(explain("(verbose on, costs off)")).contains("output: [").doesNotContain("rows)", ", cost ");
        assertThat(QueryProfile.fromJson(explain("(format json)")).stages())
                .isNotEmpty()
                .allMatch(stage -> stage.tasks().isEmpty());
        assertThatThrownBy(() -> explain("(verbos)")).hasMessageContainingAll("no option VERBOS", "VERBOSE");
        assertThatThrownBy(() -> explain("(costs maybe)")).hasMessageContaining("ON or OFF");
        assertThatThrownBy(() -> troupe.sql("EXPLAIN ANALYZE SELECT 1 div (id - 5) FROM range(10)"))
                .hasMessageContaining("DIVIDE_BY_ZERO");
        assertThat(troupe.sql("EXPLAIN (SELECT 1)").first().getString(0)).contains("Values");
    }

    private static String explain(String options) {
        return troupe.sql("EXPLAIN " + options + " " + STAR).first().getString(0);
    }

    private static QueryProfile.Operator scan(QueryProfile profile, String table) {
        return only(profile.operators()
                .filter(operator -> operator.name().equals("TableScan")
                        && operator.description().contains(table + " ["))
                .toList());
    }

    private static QueryProfile.Exchange exchangeFrom(QueryProfile profile, int stage) {
        return only(profile.exchanges().stream()
                .filter(exchange -> exchange.fromStage() == stage)
                .toList());
    }

    private static <T> T only(List<T> items) {
        assertThat(items).hasSize(1);
        return items.getFirst();
    }
}
