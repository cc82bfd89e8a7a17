package dev.troupe.benchmarks;

import dev.troupe.DataFrame;
import dev.troupe.Session;
import dev.troupe.Troupe;
import dev.troupe.functions;
import dev.troupe.profile.QueryProfile;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/** Measures the optimizer itself: how long it takes, how well it estimates, and how much it depends on how it is asked. */
@Command(
        name = "plans",
        description = "Planning times, q-errors of joins, and run times with FROM shuffled and without ANALYZE.")
final class PlansCommand implements Callable<Integer> {
    private static final String TABLE = "\\w+(?:\\s+(?:AS\\s+)?(?!WHERE\\b)\\w+)?";
    private static final Pattern FROM_LIST =
            Pattern.compile("(?i)\\bFROM\\s+(%1$s(?:\\s*,\\s*%1$s)+)(?=\\s+WHERE\\b)".formatted(TABLE));

    @ParentCommand
    private Bench bench = new Bench();

    @Option(names = "--scale", description = "The scale factor.")
    private double scale = 1;

    @Option(names = "--rounds", description = "Timed rounds of running, after one to warm up. 0 leaves run times out.")
    private int rounds = 3;

    @Option(names = "--planning-rounds", description = "Rounds of planning. The median of the later half counts.")
    private int planningRounds = 20;

    @Option(names = "--seed", description = "For the order of FROM lists.")
    private long seed = 1;

    @Override
    public Integer call() throws IOException, InterruptedException, SQLException {
        if (rounds < 0 || planningRounds < 1) {
            throw new BenchException("--rounds must be at least 0, and --planning-rounds at least 1.");
        }
        List<Double> errors = new ArrayList<>();
        for (Suite suite : List.of(new Tpch(scale), new Tpcds(scale))) {
            DataSet data = bench.dataSet(suite);
            try (Session analyzed = open(data, true)) {
                planning(analyzed, suite);
                List<Double> ofSuite = suite.queries().values().stream()
                        .flatMap(sql -> analyzed.sql(sql).profile().operators())
                        .filter(operator -> operator.name().equals("HashJoin"))
                        .map(QueryProfile.Operator::qError)
                        .toList();
                printErrors(suite.title(), ofSuite);
                errors.addAll(ofSuite);
                if (rounds > 0) {
                    robustness(analyzed, data);
                }
            }
        }
        printErrors("both", errors);
        largePlans();
        return 0;
    }

    /** The query with each FROM list of plain tables in a random order. */
    static String shuffled(String sql, Random random) {
        return FROM_LIST.matcher(sql).replaceAll(list -> {
            List<String> tables = new ArrayList<>(List.of(list.group(1).split("\\s*,\\s*", -1)));
            Collections.shuffle(tables, random);
            return Matcher.quoteReplacement("FROM " + String.join(", ", tables));
        });
    }

    private static Session open(DataSet data, boolean analyze) {
        Session troupe = Troupe.builder().open();
        Contender.orcTables(data, analyze).forEach(troupe::sql);
        return troupe;
    }

    /** The whole of {@code EXPLAIN} is timed, so parsing and the plan's text count too. */
    private void planning(Session troupe, Suite suite) throws IOException {
        Map<String, List<Double>> millis = new LinkedHashMap<>();
        Map<String, String> queries = suite.queries();
        for (int round = 0; round < planningRounds; round++) {
            queries.forEach((name, sql) -> millis.computeIfAbsent(name, _ -> new ArrayList<>())
                    .add(Timings.millis(() -> troupe.sql("EXPLAIN\n" + sql).collectAsList())));
        }
        Map<String, Double> warm = new HashMap<>();
        millis.forEach((name, times) ->
                warm.put(name, Timings.percentile(times.subList(planningRounds / 2, planningRounds), 50)));
        Map.Entry<String, Double> worst = Collections.max(warm.entrySet(), Map.Entry.comparingByValue());
        System.out.printf(
                Locale.ROOT,
                "%s: planning takes %.1f ms in the median, and at worst %.1f ms (%s)%n",
                suite.title(),
                Timings.percentile(warm.values(), 50),
                worst.getValue(),
                worst.getKey());
    }

    private static void printErrors(String title, List<Double> errors) {
        System.out.printf(
                Locale.ROOT,
                "%s: the q-error of %d joins is %.2f in the median, and %.1f at the 90th percentile%n",
                title,
                errors.size(),
                Timings.percentile(errors, 50),
                Timings.percentile(errors, 90));
    }

    private void robustness(Session analyzed, DataSet data) throws IOException {
        Random random = new Random(seed);
        double[] totals = new double[3];
        try (Session bare = open(data, false)) {
            for (String sql : data.suite().queries().values()) {
                totals[0] += Timings.warmMillis(analyzed, sql, rounds);
                totals[1] += Timings.warmMillis(analyzed, shuffled(sql, random), rounds);
                totals[2] += Timings.warmMillis(bare, sql, rounds);
            }
        }
        System.out.printf(
                Locale.ROOT,
                "%s: %.0f ms as written, %+.0f%% with FROM shuffled, %+.0f%% without ANALYZE%n",
                data.suite().title(),
                totals[0],
                100 * (totals[1] / totals[0] - 1),
                100 * (totals[2] / totals[0] - 1));
    }

    private static void largePlans() {
        try (Session troupe = Troupe.builder().open()) {
            Map<String, Supplier<String>> plans = new LinkedHashMap<>();
            plans.put(
                    "a join of 30 tables",
                    () -> "SELECT count(*) FROM range(9) t0 "
                            + list(
                                    29,
                                    " ",
                                    i -> "JOIN range(%d) t%d ON t%d.id = t%d.id %% 7".formatted(100 * i, i, i, i / 2)));
            plans.put("1,000 withColumn calls", () -> {
                DataFrame frame = troupe.sql("SELECT id AS c0 FROM range(9)");
                for (int i = 1; i <= 1000; i++) {
                    frame = frame.withColumn(
                            "c" + i, functions.col("c" + (i - 1)).plus(1));
                }
                frame.createOrReplaceTempView("chain");
                return "SELECT * FROM chain";
            });
            plans.put(
                    "2,000 columns",
                    () -> "SELECT * FROM (SELECT %s FROM range(9)) WHERE c7 > 0 ORDER BY c9"
                            .formatted(list(2000, ", ", i -> "id + %1$d AS c%1$d".formatted(i))));
            plans.put(
                    "an IN list of 10,000 items",
                    () -> "SELECT * FROM range(99999) WHERE id IN (%s)"
                            .formatted(list(10_000, ", ", i -> Integer.toString(3 * i))));
            plans.forEach((title, sql) -> System.out.printf(
                    Locale.ROOT,
                    "%s: planned in %.0f ms%n",
                    title,
                    Timings.millis(() -> troupe.sql("EXPLAIN " + sql.get()).collectAsList())));
        }
    }

    private static String list(int count, String separator, IntFunction<String> item) {
        return IntStream.rangeClosed(1, count).mapToObj(item).collect(Collectors.joining(separator));
    }
}
