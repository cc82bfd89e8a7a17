package dev.troupe.conformance;

import static dev.troupe.functions.col;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.DataFrame;
import dev.troupe.Row;
import dev.troupe.Session;
import dev.troupe.Troupe;
import dev.troupe.columnar.hash.BucketFunction;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.profile.QueryProfile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Where rows go on three nodes. {@code loose} and {@code dealt} have 2<sup>b</sup> rows in bucket b of 8, so the count
 * of rows that a task returns spells out which buckets it has had.
 */
class JoinRoutesTest {
    private static final int BUCKETS = 8;
    private static final List<Set<Integer>> OF_EIGHT = List.of(Set.of(0, 3, 6), Set.of(1, 4, 7), Set.of(2, 5));
    private static final String LARGE = "FROM orders JOIN items ON o_key = i_order";

    private static Session troupe;

    @BeforeAll
    static void createTables() {
        troupe = Troupe.builder().nodes(3).open();
        long[] numbers = LongStream.range(0, 100).toArray();
        int[] buckets = new BucketFunction().buckets(List.of(new LongVector(numbers, null)), numbers.length, BUCKETS);
        String rows = IntStream.range(0, BUCKETS)
                .mapToObj(bucket -> "(%d, %d)"
                        .formatted(
                                IntStream.range(0, numbers.length)
                                        .filter(key -> buckets[key] == bucket)
                                        .findFirst()
                                        .orElseThrow(),
                                1 << bucket))
                .collect(Collectors.joining(", "));
        Stream.of(
                        "CREATE TABLE loose AS SELECT k FROM VALUES " + rows + " v(k, n) JOIN range(128) ON id < n",
                        "CREATE TABLE dealt DISTRIBUTE BY HASH(k) INTO 8 BUCKETS AS SELECT * FROM loose",
                        "CREATE TABLE keys4 DISTRIBUTE BY HASH(k) INTO 4 BUCKETS AS SELECT DISTINCT k FROM loose",
                        "CREATE TABLE keys6 DISTRIBUTE BY HASH(k) INTO 6 BUCKETS AS SELECT * FROM keys4",
                        "CREATE TABLE keys16 DISTRIBUTE BY HASH(k) INTO 16 BUCKETS AS SELECT * FROM keys4",
                        "CREATE TABLE zones DISTRIBUTE BY REPLICATION AS SELECT id AS z_key, id % 3 AS z_part FROM range(100)",
                        "CREATE TABLE orders DISTRIBUTE BY HASH(o_key) AS SELECT id AS o_key, id * 7 % 15000 AS o_customer, id % 100 AS o_zone, greatest(id, 15000) AS o_shop FROM range(30000)",
                        "CREATE TABLE items DISTRIBUTE BY HASH(i_order) AS SELECT id DIV 3 AS i_order, id AS i_price FROM range(90000)",
                        "CREATE TABLE customers AS SELECT id AS c_key, id % 7 AS c_kind FROM range(15000)")
                .forEach(troupe::sql);
    }

    @AfterEach
    void resetSettings() {
        troupe.sql("RESET");
    }

    @AfterAll
    static void stop() {
        troupe.close();
    }

    @Test
    void groupsWhoseRowsLieTogetherAreAggregatedBeforeTheyMove() {
        troupe.sql(
                "CREATE TABLE parcels AS SELECT id DIV 2 AS together, id % 30000 AS apart, id AS weight FROM range(60000)");

        assertThat(profile("SELECT together, max(weight) FROM parcels GROUP BY 1")
                        .exchanges()
                        .getFirst()
                        .rows())
                .isLessThan(31_000);
        assertThat(profile("SELECT apart, max(weight) FROM parcels GROUP BY 1")
                        .exchanges()
                        .getFirst()
                        .rows())
                .isEqualTo(60_000);
    }

    @Test
    void eachBucketHasOneOwnerInEveryQuery() {
        QueryProfile scan = profile("SELECT k FROM dealt");
        QueryProfile colocated = profile("SELECT /*+ COLOCATE(x) */ x.k FROM dealt x JOIN keys16 y ON x.k = y.k");
        assertThat(bucketsByTask(scan)).isEqualTo(OF_EIGHT);
        assertThat(bucketsByTask(colocated)).isEqualTo(OF_EIGHT);
        assertThat(nodes(colocated)).isEqualTo(nodes(scan)).doesNotHaveDuplicates();
        assertThat(colocated.networkBytes()).isZero();
    }

    @Test
    void theLargerCountIsFoldedIntoTheSmaller() {
        QueryProfile profile = profile("SELECT /*+ COLOCATE(x) */ x.k FROM dealt x JOIN keys4 y ON x.k = y.k");
        assertThat(bucketsByTask(profile)).containsExactly(Set.of(0, 4, 3, 7), Set.of(1, 5), Set.of(2, 6));
        assertThat(profile.networkBytes()).isZero();
    }

    @Test
    void aBucketShuffleSendsRowsToTheOwnersEvenOfEmptyBuckets() {
        QueryProfile profile = profile(
                "SELECT /*+ BUCKET_SHUFFLE(x) */ x.k FROM loose x LEFT JOIN (SELECT k FROM dealt WHERE k < 0 OR k > 1000) y ON x.k = y.k WHERE y.k IS NULL");
        assertThat(bucketsByTask(profile)).isEqualTo(OF_EIGHT);
        assertThat(rowsMoved(profile)).containsExactly(255L);
    }

    @Test
    void eachStrategyMovesTheSidesThatItShould() {
        troupe.sql("SET troupe.dynamic-filters.enabled = false");
        String query = "SELECT i_price " + LARGE;
        assertThat(plan(query)).contains(", colocate,");
        assertThat(rowsMoved(profile(query))).isEmpty();
        troupe.sql("SET troupe.join.strategy = bucket_shuffle");
        assertThat(plan(query)).contains(", bucket shuffle,");
        assertThat(rowsMoved(profile("SELECT i_price FROM customers JOIN items ON c_key = i_order")))
                .containsExactly(15_000L);
        troupe.sql("SET troupe.join.strategy = broadcast");
        assertThat(rowsMoved(profile(query))).containsExactly(3 * 30_000L);
        troupe.sql("SET troupe.join.strategy = shuffle");
        assertThat(rowsMoved(profile(query))).containsExactlyInAnyOrder(30_000L, 90_000L);
        assertThat(plan(query)).contains("asked for by troupe.join.strategy");
    }

    @Test
    void bucketsOutliveJoinsAndServeAGrouping() {
        String query =
                "SELECT o_key, sum(i_price), max(z_part) " + LARGE + " JOIN zones ON o_zone = z_key GROUP BY o_key";
        assertThat(plan(query)).contains(", colocate,", ", replicated,");
        assertThat(profile(query).networkBytes()).isZero();
        troupe.sql("SET rewrite_rule = disablerep");
        assertThat(plan(query)).contains(", colocate,", ", broadcast,");
    }

    @Test
    void aWriteGivesEachBucketToOneTask() {
        // Each node opens one writer, and has rows for every bucket unless they are routed.
        troupe.sql("CREATE TABLE prices DISTRIBUTE BY HASH(i_price) AS SELECT /*+ COALESCE(3) */ i_price FROM items");
        assertThat(troupe.sql("SHOW FILES FROM prices").count()).isEqualTo(12);
    }

    @Test
    void explainSaysWhyRowsMove() {
        assertThat(plan("SELECT 1 FROM orders FULL JOIN items ON o_customer = i_order"))
                .contains(", bucket shuffle,", "orders is bucketed by (o_key), not by the join keys");
        assertThat(plan("SELECT 1 FROM keys4 x FULL JOIN keys6 y ON x.k = y.k"))
                .contains("neither count divides the other");
        assertThat(plan("SELECT 1 FROM orders FULL JOIN items ON o_key = i_price AND o_zone = i_order"))
                .contains("do not pair up");
        assertThat(plan("SELECT 1 FROM loose FULL JOIN customers ON k = c_key"))
                .contains("no side is bucketed; a full join cannot broadcast");
    }

    @Test
    void hintsAreFollowedOrReported() {
        assertThat(plan("SELECT /*+ BROADCAST(items) */ 1 " + LARGE))
                .contains(", broadcast,", "asked for by the hint BROADCAST(items)")
                .doesNotContain("Ignored");
        assertThat(rowsMoved(troupe.table("orders")
                        .join(
                                troupe.table("items").hint("broadcast"),
                                col("o_key").equalTo(col("i_order")))
                        .profile()))
                .containsExactly(3 * 90_000L);
        assertThat(
                        plan(
                                "SELECT /*+ BROADCAST(o), SHUFFLE(itms), BRODCAST(i) */ i_price FROM orders o LEFT JOIN items i ON o_key = i_order"))
                .contains(
                        ", colocate,",
                        "Ignored hint BROADCAST(o): that is not possible",
                        "SHUFFLE(itms): there is no relation `itms`",
                        "BRODCAST(i): there is no such hint");
    }

    @Test
    void leadingSetsTheOrder() {
        String from = " i_price, c_kind " + LARGE + " JOIN customers ON o_customer = c_key";
        assertThat(topJoin("SELECT /*+ LEADING(orders items) */" + from)).contains("c_key");
        assertThat(topJoin("SELECT /*+ LEADING((customers orders) items) */" + from))
                .contains("i_order");
        assertThat(plan("SELECT /*+ LEADING(items customers) */" + from))
                .contains("Ignored hint LEADING(items, customers)");
    }

    @Test
    void partitionsBecomeFiles(@TempDir Path directory) throws IOException {
        DataFrame items = troupe.table("items");
        items.coalesce(1).write().orc(directory.resolve("one").toString());
        assertThat(files(directory.resolve("one"))).hasSize(1);

        items.selectExpr("i_order % 50 AS k", "i_price")
                .repartition(col("k"))
                .sortWithinPartitions("i_price")
                .write()
                .orc(directory.resolve("keyed").toString());
        List<Long> keys = new ArrayList<>();
        // Only a single thread reads a file in its order.
        try (Session reader = Troupe.builder().config("troupe.threads", 1).open()) {
            for (Path file : files(directory.resolve("keyed"))) {
                List<Row> rows = reader.read().orc(file.toString()).collectAsList();
                assertThat(rows.stream().map(row -> row.getLong(1)).toList()).isSorted();
                rows.stream().map(row -> row.getLong(0)).distinct().forEach(keys::add);
            }
        }
        assertThat(files(directory.resolve("keyed"))).hasSize(3);
        assertThat(keys).hasSize(50).doesNotHaveDuplicates();
        assertThat(items.sortWithinPartitions("i_price").collectAsList().stream()
                        .map(row -> row.getLong(1))
                        .toList())
                .isSorted();
    }

    @Test
    void theAdvisorWeighsQueriesAndRefusesSkew() {
        String byOrder = "(SELECT i_price, o_zone FROM orders FULL JOIN items ON o_key = i_order)";
        String byCustomer = "(SELECT c_kind, o_zone FROM orders FULL JOIN customers ON o_customer = c_key)";
        assertThat(advised("change", byCustomer))
                .containsExactly("DISTRIBUTE BY HASH(c_key)", "DISTRIBUTE BY HASH(o_customer)");
        // Orders move for one of the two queries in any case, so it is the more frequent one that gets its way.
        assertThat(advised("keep", byOrder, byOrder, byCustomer)).contains("DISTRIBUTE BY HASH(o_key)");
        assertThat(advised("change", byOrder, byCustomer, byCustomer)).contains("DISTRIBUTE BY HASH(o_customer)");

        String byShop = "(SELECT c_kind FROM orders FULL JOIN customers ON o_shop = c_key)";
        assertThat(advised("rejected", byShop)).containsExactly("DISTRIBUTE BY HASH(o_shop)");
        assertThat(advised("change", byShop)).containsExactly("DISTRIBUTE BY HASH(c_key)");
    }

    private static List<String> advised(String verdict, String... queries) {
        return troupe.sql("ADVISE DISTRIBUTION FOR " + String.join(", ", queries)).collectAsList().stream()
                .filter(row -> verdict.equals(row.getAs("verdict")))
                .map(row -> row.<String>getAs("layout"))
                .toList();
    }

    private static String plan(String query) {
        return troupe.sql("EXPLAIN " + query).first().getString(0);
    }

    private static String topJoin(String query) {
        return plan(query)
                .lines()
                .filter(line -> line.contains("Inner join"))
                .findFirst()
                .orElseThrow();
    }

    private static QueryProfile profile(String query) {
        return troupe.sql(query).profile();
    }

    /** By each exchange that sends anything over the network. */
    private static List<Long> rowsMoved(QueryProfile profile) {
        return profile.exchanges().stream()
                .filter(exchange -> exchange.networkBytes() > 0)
                .map(QueryProfile.Exchange::rows)
                .toList();
    }

    private static List<String> nodes(QueryProfile profile) {
        return tasks(profile).map(QueryProfile.Task::node).toList();
    }

    private static List<Set<Integer>> bucketsByTask(QueryProfile profile) {
        return tasks(profile)
                .map(task -> BitSet.valueOf(new long[] {task.rows()}).stream()
                        .boxed()
                        .collect(Collectors.toSet()))
                .toList();
    }

    private static Stream<QueryProfile.Task> tasks(QueryProfile profile) {
        return profile.stages().getLast().tasks().stream().sorted(Comparator.comparingInt(QueryProfile.Task::index));
    }

    private static List<Path> files(Path directory) throws IOException {
        try (Stream<Path> listing = Files.list(directory)) {
            return listing.filter(file -> file.toString().endsWith(".orc")).toList();
        }
    }
}
