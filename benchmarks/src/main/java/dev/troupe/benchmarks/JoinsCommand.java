package dev.troupe.benchmarks;

import dev.troupe.DataFrame;
import dev.troupe.Row;
import dev.troupe.Session;
import dev.troupe.Troupe;
import dev.troupe.config.JoinStrategy;
import dev.troupe.profile.QueryProfile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Times one large join on a cluster in this JVM, under each strategy. For the bucket shuffle the orders come from a copy without buckets, since bucketed ones are at their owners already. */
@Command(name = "joins", description = "Times one large join under each strategy, and counts the bytes that it moves.")
final class JoinsCommand implements Callable<Integer> {
    private static final int ITEMS_PER_ORDER = 4;
    private static final int WARM_UP_ROUNDS = 5;
    private static final List<JoinStrategy> STRATEGIES =
            List.of(JoinStrategy.COLOCATE, JoinStrategy.BUCKET_SHUFFLE, JoinStrategy.BROADCAST, JoinStrategy.SHUFFLE);

    @Option(names = "--orders", description = "Rows of the smaller table. The larger has four for each.")
    private long orders = 3_000_000;

    @Option(names = "--nodes", description = "Nodes of the cluster.")
    private int nodes = 3;

    @Option(names = "--rounds", description = "Timed rounds over all strategies.")
    private int rounds = 15;

    @Override
    public Integer call() {
        if (orders < 1 || rounds < 1 || nodes < 2) {
            throw new BenchException("It takes at least 1 order, 1 round and 2 nodes.");
        }
        try (Session troupe = Troupe.builder().nodes(nodes).open()) {
            load(troupe);
            Map<JoinStrategy, Double> millis = time(troupe);
            double shuffle = Objects.requireNonNull(millis.get(JoinStrategy.SHUFFLE));
            System.out.printf(
                    Locale.ROOT,
                    "%,d orders and %,d items on %d nodes that share %d cores: the median of %d rounds%n",
                    orders,
                    orders * ITEMS_PER_ORDER,
                    nodes,
                    Runtime.getRuntime().availableProcessors(),
                    rounds);
            System.out.printf("%-16s%16s%10s%18s%n", "strategy", "bytes moved", "ms", "against shuffle");
            millis.forEach((strategy, time) -> System.out.printf(
                    Locale.ROOT,
                    "%-16s%,16d%10.0f%17.2fx%n",
                    strategy,
                    bytesIntoJoin(query(troupe, strategy).profile()),
                    time,
                    shuffle / time));
        }
        return 0;
    }

    private void load(Session troupe) {
        System.err.println("Loading the tables ...");
        troupe.sql("""
    CREATE TABLE orders DISTRIBUTE BY HASH(o_key) AS
    SELECT id AS o_key, CAST(id * 7 %% 5 AS INT) AS o_priority,
           date_add(DATE '1992-01-01', CAST(id * 7919 %% 2400 AS INT)) AS o_day
    FROM range(%d)""".formatted(orders));
        troupe.sql("CREATE TABLE loose_orders AS SELECT /*+ REPARTITION */ * FROM orders");
        troupe.sql("""
    CREATE TABLE items DISTRIBUTE BY HASH(i_order) AS
    SELECT id DIV %d AS i_order, CAST(id * 104729 %% 1000000 * 0.01 AS DECIMAL(9, 2)) AS i_price,
           CAST(id * 31 %% 50 + 1 AS INT) AS i_quantity
    FROM range(%d)""".formatted(ITEMS_PER_ORDER, orders * ITEMS_PER_ORDER));
    }

    /** The strategies take turns in changing order, so that a slow moment, or another's garbage, falls on all alike. */
    private Map<JoinStrategy, Double> time(Session troupe) {
        List<Row> expected = query(troupe, JoinStrategy.AUTO).collectAsList();
        if (expected.stream().mapToLong(row -> row.getLong(1)).sum() != orders * ITEMS_PER_ORDER) {
            throw new BenchException("The join has not matched each item once.");
        }
        Map<JoinStrategy, List<Double>> times = new EnumMap<>(JoinStrategy.class);
        List<JoinStrategy> order = new ArrayList<>(STRATEGIES);
        Random random = new Random(0);
        for (int round = -WARM_UP_ROUNDS; round < rounds; round++) {
            Collections.shuffle(order, random);
            for (JoinStrategy strategy : order) {
                DataFrame query = query(troupe, strategy);
                long start = System.nanoTime();
                List<Row> answer = query.collectAsList();
                double millis = (System.nanoTime() - start) / 1e6;
                if (!answer.equals(expected)) {
                    throw new BenchException("The answer under " + strategy + " differs.");
                }
                if (round >= 0) {
                    times.computeIfAbsent(strategy, _ -> new ArrayList<>()).add(millis);
                }
            }
        }
        Map<JoinStrategy, Double> medians = new EnumMap<>(JoinStrategy.class);
        times.forEach((strategy, all) ->
                medians.put(strategy, all.stream().sorted().toList().get(all.size() / 2)));
        return medians;
    }

    private static DataFrame query(Session troupe, JoinStrategy strategy) {
        troupe.sql("SET troupe.join.strategy = " + strategy);
        return troupe.sql("""
    SELECT o_priority, count(*), sum(i_price * i_quantity), max(o_day)
    FROM %s JOIN items ON o_key = i_order
    GROUP BY o_priority ORDER BY o_priority""".formatted(strategy == JoinStrategy.BUCKET_SHUFFLE ? "loose_orders" : "orders"));
    }

    /** Without the few bytes of the aggregation above it. */
    private static long bytesIntoJoin(QueryProfile profile) {
        int joining = profile.stages().stream()
                .filter(stage -> stage.operators().stream()
                        .anyMatch(operator -> operator.description().contains(" join")))
                .findFirst()
                .orElseThrow()
                .id();
        return profile.exchanges().stream()
                .filter(exchange -> exchange.toStage() == joining)
                .mapToLong(QueryProfile.Exchange::networkBytes)
                .sum();
    }
}
