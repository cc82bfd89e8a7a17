package dev.troupe.conformance;

import static dev.troupe.functions.col;
import static dev.troupe.functions.expr;
import static dev.troupe.functions.lit;
import static dev.troupe.functions.sum;
import static dev.troupe.functions.udaf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.DataFrame;
import dev.troupe.Dataset;
import dev.troupe.Row;
import dev.troupe.RowFactory;
import dev.troupe.Session;
import dev.troupe.UserDefinedFunction;
import dev.troupe.Window;
import dev.troupe.types.DataTypes;
import dev.troupe.types.StructType;
import dev.troupe.udf.Aggregator;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Records, typed calls, users' aggregates and cached rows, on three nodes and through a gateway. */
class TypedApiTest {
    private static final AtomicLong CALLS = new AtomicLong();

    @SuppressWarnings("NullAway.Init")
    private static Sessions sessions;

    @SuppressWarnings("NullAway.Init")
    private static Path home;

    enum Tier {
        FREE,
        PAID
    }

    record Line(String item, int quantity) {}

    record Order(
            long id,
            Tier tier,
            @Nullable String note,
            BigDecimal total,
            LocalDate day,
            Instant at,
            Duration delay,
            List<Line> lines,
            Map<String, Line> byItem,
            Set<Integer> tags) {}

    record Tally(long sum, long count) {}

    record Weighted(long value, int weight) {}

    record Run(long key, List<Long> ids) {}

    static final class Mean extends Aggregator<Weighted, Tally, Double> {
        @Override
        public Tally zero() {
            return new Tally(0, 0);
        }

        @Override
        public Tally reduce(Tally tally, Weighted row) {
            return merge(tally, new Tally(row.value() * row.weight(), row.weight()));
        }

        @Override
        public Tally merge(Tally first, Tally second) {
            return new Tally(first.sum() + second.sum(), first.count() + second.count());
        }

        @Override
        public Double finish(Tally tally) {
            return tally.count() == 0 ? -1 : tally.sum() / (double) tally.count();
        }
    }

    /** Its buffer has no SQL type. NULL counts as 0. */
    static final class Distinct extends Aggregator<Integer, BitSet, Integer> {
        @Override
        public BitSet zero() {
            return new BitSet();
        }

        @Override
        public BitSet reduce(BitSet seen, @Nullable Integer value) {
            seen.set(value == null ? 0 : value);
            return seen;
        }

        @Override
        public BitSet merge(BitSet first, BitSet second) {
            first.or(second);
            return first;
        }

        @Override
        public Integer finish(BitSet seen) {
            return seen.cardinality();
        }
    }

    @BeforeAll
    static void open(@TempDir Path directory) {
        home = directory;
        sessions = new Sessions(directory);
    }

    @AfterAll
    static void close() {
        sessions.close();
    }

    static List<Session> both() {
        return sessions.both();
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource("both")
    void aLongListKeepsItsRowsAndTheirOrder(Session troupe) {
        List<Line> lines = IntStream.range(0, 5000)
                .mapToObj(i -> new Line(i % 7 == 0 ? null : "item " + i % 10, i))
                .toList();
        DataFrame frame = troupe.createDataFrame(lines);

        assertThat(frame.collectAs(Line.class)).isEqualTo(lines);
        assertThat(frame.as("a")
                        .join(frame.as("b"), "quantity")
                        .where("a.item = 'item 3'")
                        .count())
                .isEqualTo(lines.stream()
                        .filter(line -> "item 3".equals(line.item()))
                        .count());

        StructType twins = new StructType().add("x", "ARRAY<DECIMAL(30,1)>").add("x", "DATE");
        Row row = RowFactory.create(List.of(new BigDecimal("1.5")), LocalDate.of(2024, 2, 29));
        assertThat(troupe.createDataFrame(Collections.nCopies(200, row), twins).collectAsList())
                .hasSize(200)
                .containsOnly(row);
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource("both")
    void recordsComeBackAsTheyWent(Session troupe) {
        Line tea = new Line("tea", 2);
        Order order = new Order(
                7,
                Tier.PAID,
                null,
                new BigDecimal("12.5").setScale(18),
                LocalDate.of(2024, 2, 29),
                Instant.ofEpochSecond(5, 1000),
                Duration.ofMinutes(3),
                List.of(tea, new Line("jam", 1)),
                Map.of("tea", tea),
                Set.of(4));
        DataFrame orders = troupe.createDataFrame(List.of(order));
        assertThat(orders.collectAs(Order.class)).containsExactly(order);
        assertThat(orders.as(Order.class).map(same -> same, Order.class).collectAsList())
                .containsExactly(order);
        assertThat(orders.as(Order.class)
                        .flatMap(each -> each.lines().iterator(), Line.class)
                        .filter(line -> line.quantity() > 1)
                        .collectAsList())
                .containsExactly(tea);
        assertThat(orders.selectExpr("size(lines)").streamAs(Long.class)).containsExactly(2L);
        assertThatThrownBy(() -> troupe.sql("SELECT 'a' item, 1L quantity").as(Line.class))
                .hasMessageContainingAll("`quantity` is BIGINT", "TypedApiTest.java");
        assertThatThrownBy(() -> troupe.sql("SELECT 'a' item, NULL quantity").collectAs(Line.class))
                .hasMessageContaining("NULL here");
        assertThat(troupe.sql(
                                "SELECT :tier, :tags[1] LIMIT :n",
                                Map.of("tier", Tier.FREE, "tags", List.of(1, 2), "n", lit(1)))
                        .first())
                .hasToString("[FREE,2]");
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource("both")
    void aFunctionSeesEachRowOnce(Session troupe) {
        DataFrame numbers = troupe.range(140_000);
        CALLS.set(0);
        DataFrame mapped = numbers.as(Long.class)
                .map(id -> new Tally(id, CALLS.incrementAndGet() > 0 ? 1 : 0), Tally.class)
                .toDF();
        assertThat(mapped.where("sum >= 0").agg(sum("sum"), sum("count")).first())
                .hasToString("[9799930000,140000]");
        assertThat(CALLS.getAndSet(0)).isEqualTo(140_000);
        numbers.limit(100).foreach(_ -> CALLS.incrementAndGet());
        assertThat(CALLS.getAndSet(0)).isEqualTo(100);
        troupe.range(20_000).foreachPartition(rows -> rows.forEachRemaining(_ -> CALLS.incrementAndGet()));
        assertThat(CALLS.get()).isEqualTo(20_000);
        assertThat(troupe.range(3)
                        .map(row -> RowFactory.create("n" + row.getLong(0)), StructType.fromDDL("`a.b` STRING"))
                        .collectAs(String.class))
                .containsExactlyInAnyOrder("n0", "n1", "n2");
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource("both")
    void partitionsAreThoseThatWereAskedFor(Session troupe) {
        DataFrame keyed = troupe.range(9)
                .selectExpr("id % 3 AS key", "id")
                .repartition(2, col("key"))
                .sortWithinPartitions(col("id").desc());
        Dataset<Run> runs = keyed.mapPartitions(
                rows -> {
                    Map<Long, Run> byKey = new HashMap<>();
                    rows.forEachRemaining(
                            row -> byKey.computeIfAbsent(row.getLong(0), key -> new Run(key, new ArrayList<>()))
                                    .ids()
                                    .add(row.getLong(1)));
                    return byKey.values().iterator();
                },
                Run.class);
        assertThat(runs.collectAsList())
                .containsExactlyInAnyOrder(
                        new Run(0, List.of(6L, 3L, 0L)),
                        new Run(1, List.of(7L, 4L, 1L)),
                        new Run(2, List.of(8L, 5L, 2L)));
        assertThatThrownBy(() -> keyed.where("id > 1").foreachPartition(_ -> {}))
                .hasMessageContaining("right before");
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource("both")
    void anAggregatorMergesAcrossNodes(Session troupe) {
        UserDefinedFunction mean = troupe.udf().register("weighted", udaf(new Mean()));
        troupe.udf().register("kinds", udaf(new Distinct()));
        assertThat(troupe.range(140_000)
                        .groupBy(col("id").mod(2).as("odd"))
                        .agg(mean.apply(col("id"), lit(2)))
                        .orderBy("odd")
                        .collectAsList())
                .hasToString("[[0,69999.0], [1,70000.0]]");
        assertThat(troupe.sql(
                                "SELECT kinds(nullif(int(id % 50), 0)), weighted(id, 1) FILTER (WHERE id < 0), weighted(DISTINCT id % 3, 1) FROM range(140000)")
                        .first())
                .hasToString("[50,-1.0,1.0]");
        assertThat(troupe.range(4)
                        .select(mean.apply(col("id"), lit(1))
                                .over(Window.orderBy("id").rowsBetween(-1, 0)))
                        .collectAs(Double.class))
                .containsExactlyInAnyOrder(0.0, 0.5, 1.5, 2.5);
        assertThatThrownBy(() -> troupe.sql("SELECT kinds(-1)").collect())
                .hasMessageContainingAll("FAILED_EXECUTE_UDF", "`kinds`");
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource("both")
    void aFutureCancelsItsQuery(Session troupe) {
        assertThat(troupe.range(3).collectAsync().join()).hasSize(3);
        CompletableFuture<List<Row>> endless = troupe.range(Long.MAX_VALUE)
                .where("hash(id) = 1 AND id % 1000 = 1")
                .collectAsync();
        assertThat(endless.cancel(true)).isTrue();
        assertThat(troupe.range(5).count()).isEqualTo(5);
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource("both")
    void cachedRowsAreComputedOnceAndFollowTheirTables(Session troupe) {
        troupe.udf().register("counted", (Long id) -> CALLS.incrementAndGet() > 0 ? id : 0, DataTypes.LongType);
        troupe.sql("CREATE TABLE source AS SELECT id FROM range(10)");
        DataFrame cached =
                troupe.table("source").withColumn("n", expr("counted(id)")).cache();
        CALLS.set(0);
        assertThat(cached.withColumn("m", col("n").plus(1))
                        .agg(sum("m"))
                        .first()
                        .getLong(0))
                .isEqualTo(55);
        assertThat(cached.as("a").join(cached.as("b"), "n").count()).isEqualTo(10);
        assertThat(CALLS.getAndSet(0)).isEqualTo(10);
        troupe.sql("INSERT INTO source VALUES (100)");
        assertThat(cached.agg(sum(cached.col("n"))).first().getLong(0)).isEqualTo(145);
        assertThat(cached.unpersist().agg(sum("n")).first().getLong(0)).isEqualTo(145);
        assertThat(CALLS.getAndSet(0)).isEqualTo(22);

        troupe.sql(
                "CACHE TABLE kept AS SELECT counted(id) n, NULL none, struct(array()) empty FROM source ORDER BY id DESC");
        assertThat(CALLS.get()).isEqualTo(11);
        assertThat(troupe.table("kept").limit(2).collectAsList()).hasToString("[[100,null,[[]]], [9,null,[[]]]]");
        assertThat(CALLS.get()).isEqualTo(11);
        assertThat(troupe.catalog().isCached("kept")).isTrue();
        troupe.sql("UNCACHE TABLE kept");
        assertThat(troupe.catalog().isCached("kept")).isFalse();

        troupe.sql("CREATE VIEW stored AS SELECT max(id) FROM source");
        troupe.sql("CACHE TABLE stored");
        troupe.sql("CREATE OR REPLACE VIEW stored AS SELECT min(id) FROM source");
        assertThat(troupe.table("stored").first().getLong(0)).isZero();
        assertThat(troupe.table("source")
                        .select(col("id").plus(1))
                        .cache()
                        .where("id = 100")
                        .first()
                        .getLong(0))
                .isEqualTo(101);
        troupe.sql("CLEAR CACHE");
    }

    @Test
    void cachedRowsFollowTheirFilesAndLeaveNoneBehind() throws IOException {
        Session troupe = sessions.cluster;
        String files = home.resolve("files").toString();
        troupe.range(3).write().orc(files);
        DataFrame cached = troupe.read().orc(files).cache();
        assertThat(cached.count()).isEqualTo(3);
        troupe.range(5).write().mode("overwrite").orc(files);
        assertThat(cached.count()).isEqualTo(5);
        troupe.catalog().clearCache();
        try (Stream<Path> tables = Files.list(home.resolve("warehouse/managed"))) {
            assertThat(tables).noneMatch(table -> table.toString().contains("cached_rows"));
        }
    }
}
