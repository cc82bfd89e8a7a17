package dev.troupe.benchmarks;

import dev.troupe.DataFrame;
import dev.troupe.Session;
import dev.troupe.Troupe;
import dev.troupe.config.Setting;
import dev.troupe.profile.QueryProfile;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Times a shuffle join on a cluster in this JVM: with even keys, and with nine tenths of the probe rows on one key. */
@Command(name = "skew", description = "Times a shuffle join with one hot key against one without.")
final class SkewCommand implements Callable<Integer> {
    private static final int WARM_UP_ROUNDS = 4;
    private static final int KEYS = 100_000;

    private record Case(String name, String table, boolean splits) {}

    private static final List<Case> CASES = List.of(
            new Case("uniform", "even", true),
            new Case("skewed", "hot", true),
            new Case("skewed, not split", "hot", false));

    @Option(names = "--rows", description = "Rows of the probe side.")
    private long rows = 12_000_000;

    @Option(names = "--nodes", description = "Nodes of the cluster.")
    private int nodes = 3;

    @Option(names = "--rounds", description = "Timed rounds over all cases.")
    private int rounds = 9;

    @Override
    public Integer call() {
        if (rows < 1 || rounds < 1 || nodes < 2) {
            throw new BenchException("It takes at least 1 row, 1 round and 2 nodes.");
        }
        try (Session troupe = Troupe.builder().nodes(nodes).open()) {
            load(troupe);
            Map<Case, List<Double>> times = new LinkedHashMap<>();
            for (int round = -WARM_UP_ROUNDS; round < rounds; round++) {
                for (Case each : CASES) {
                    double millis = time(join(troupe, each, "count(*), sum(amount * weight)"));
                    if (round >= 0) {
                        times.computeIfAbsent(each, _ -> new ArrayList<>()).add(millis);
                    }
                }
            }
            System.out.printf(
                    Locale.ROOT,
                    "%,d probe rows on %d nodes that share %d cores: the median of %d rounds%n",
                    rows,
                    nodes,
                    Runtime.getRuntime().availableProcessors(),
                    rounds);
            System.out.printf("%-20s%14s%10s%18s%n", "keys", "busiest node", "ms", "against uniform");
            double uniform = median(times.values().iterator().next());
            times.forEach((each, millis) -> System.out.printf(
                    Locale.ROOT,
                    "%-20s%13.0f%%%10.0f%17.2fx%n",
                    each.name(),
                    100 * busiestShare(troupe, each),
                    median(millis),
                    median(millis) / uniform));
        }
        return 0;
    }

    private void load(Session troupe) {
        System.err.println("Loading the tables ...");
        String spread = "id * 7919 % " + KEYS;
        String facts = "CREATE TABLE %s AS SELECT %s AS k, id %% 1000 AS amount FROM range(%d)";
        troupe.sql(facts.formatted("even", spread, rows));
        troupe.sql(facts.formatted("hot", "if(id % 10 = 0, " + spread + ", 7)", rows));
        troupe.sql("CREATE TABLE keys AS SELECT id AS k, id %% 5 AS weight FROM range(%d)".formatted(KEYS));
    }

    private double time(DataFrame query) {
        long start = System.nanoTime();
        long matches = query.first().getLong(0);
        double millis = (System.nanoTime() - start) / 1e6;
        if (matches != rows) {
            throw new BenchException("The join has not matched each row once.");
        }
        return millis;
    }

    /** The share of the join's rows that come from one node. */
    private double busiestShare(Session troupe, Case each) {
        return join(troupe, each, "weight").profile().stages().getLast().tasks().stream()
                        .mapToLong(QueryProfile.Task::rows)
                        .max()
                        .orElseThrow()
                / (double) rows;
    }

    private static DataFrame join(Session troupe, Case each, String columns) {
        troupe.sql("SET troupe.adaptive.least-rows = "
                + (each.splits() ? Setting.ADAPTIVE_ROWS.defaultValue() : Integer.MAX_VALUE));
        troupe.sql("SET troupe.join.strategy = shuffle");
        // The condition keeps an aggregation from going ahead of the join, which would leave the hot key a single row.
        return troupe.sql(
                "SELECT %s FROM %s JOIN keys USING (k) WHERE amount + weight >= 0".formatted(columns, each.table()));
    }

    private static double median(List<Double> values) {
        return values.stream().sorted().toList().get(values.size() / 2);
    }
}
