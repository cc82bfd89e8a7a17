package dev.troupe.benchmarks;

import dev.troupe.DataFrame;
import dev.troupe.Row;
import dev.troupe.Session;
import dev.troupe.Troupe;
import dev.troupe.config.JoinStrategy;
import dev.troupe.config.Setting;
import dev.troupe.profile.QueryProfile;
import dev.troupe.text.TextTable;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.LongStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/** Times the same queries with dynamic filters on and off, turn by turn in one session. */
@Command(name = "filters", description = "A selective star join over TPC-H's tables, with dynamic filters on and off.")
final class FiltersCommand implements Callable<Integer> {
    private static final String FACTS = "lineitem";
    private static final String STAR = """
SELECT p_brand, o_orderpriority, count(*), sum(l_extendedprice * (1 - l_discount))
FROM lineitem
JOIN part ON l_partkey = p_partkey
JOIN supplier ON l_suppkey = s_suppkey
JOIN orders ON l_orderkey = o_orderkey
WHERE p_size <= 5 AND s_nationkey < 5 AND o_orderdate >= DATE '1995-01-01' AND o_orderdate < DATE '1996-01-01'
GROUP BY p_brand, o_orderpriority
ORDER BY p_brand, o_orderpriority""";

    @ParentCommand
    @SuppressWarnings("NullAway.Init")
    private Bench bench;

    @Option(names = "--scale", description = "TPC-H's scale factor.")
    private double scale = 1;

    @Option(names = "--nodes", description = "Nodes of the cluster, which runs in this JVM.")
    private int nodes = 3;

    @Option(names = "--rounds", description = "Timed rounds, after as many to warm up. The median counts.")
    private int rounds = 11;

    @Option(names = "--tpch", description = "Also time TPC-H's own queries both ways.")
    private boolean tpch;

    /** The median milliseconds of one query. */
    private record Times(double off, double on) {
        List<String> cells(String label) {
            return List.of(label, format("%.1f", off), format("%.1f", on), format("%.2f", off / on));
        }
    }

    @Override
    public Integer call() throws IOException, InterruptedException, SQLException {
        if (rounds < 1) {
            throw new BenchException("--rounds must be at least 1.");
        }
        DataSet data = bench.dataSet(new Tpch(scale));
        try (Session troupe = Troupe.builder().nodes(nodes).open()) {
            data.tables()
                    .forEach(table -> troupe.sql(
                            "CREATE TABLE %s USING orc LOCATION %s".formatted(table, data.orcLocation(table))));
            if (tpch) {
                TextTable table = new TextTable(List.of("query", "off, ms", "on, ms", "gain"), column -> column > 0, 0);
                time(troupe, data.suite().queries()).forEach((name, times) -> table.add(times.cells(name)));
                System.out.println(table);
            }
            System.out.println(star(troupe));
        }
        return 0;
    }

    private TextTable star(Session troupe) {
        TextTable table = new TextTable(
                List.of(
                        "joins",
                        "off, ms",
                        "on, ms",
                        "gain",
                        "probe rows shuffled, off",
                        "on",
                        "bytes sent, off",
                        "on"),
                column -> column > 0,
                0);
        for (JoinStrategy strategy : List.of(JoinStrategy.SHUFFLE, JoinStrategy.AUTO)) {
            troupe.sql("SET " + Setting.JOIN_STRATEGY.key() + " = " + strategy);
            List<String> cells = new ArrayList<>(time(troupe, Map.of("The star join", STAR))
                    .firstEntry()
                    .getValue()
                    .cells(strategy.toString()));
            QueryProfile off = query(troupe, STAR, false).profile();
            QueryProfile on = query(troupe, STAR, true).profile();
            LongStream.of(probeRowsShuffled(off), probeRowsShuffled(on), off.networkBytes(), on.networkBytes())
                    .forEach(count -> cells.add(format("%,d", count)));
            table.add(cells);
        }
        return table;
    }

    /** Each round runs all queries, so that none is timed while the JIT still compiles what it alone needs. */
    private SequencedMap<String, Times> time(Session troupe, Map<String, String> queries) {
        Map<String, double[][]> millis = new LinkedHashMap<>();
        for (int round = -rounds; round < rounds; round++) {
            for (Map.Entry<String, String> each : queries.entrySet()) {
                List<List<Row>> answers = new ArrayList<>();
                for (int turn = 0; turn < 2; turn++) {
                    // The second of a pair finds the data in the processor's cache, so the two ways take turns at it.
                    int way = (round + turn) & 1;
                    DataFrame query = query(troupe, each.getValue(), way == 1);
                    long start = System.nanoTime();
                    answers.add(query.collectAsList());
                    millis.computeIfAbsent(each.getKey(), _ -> new double[2][rounds])[way][Math.max(0, round)] =
                            (System.nanoTime() - start) / 1e6;
                }
                if (!answers.getFirst().equals(answers.getLast())) {
                    throw new BenchException(each.getKey() + " has another answer with dynamic filters than without.");
                }
            }
        }
        SequencedMap<String, Times> times = new LinkedHashMap<>();
        millis.forEach((name, ways) -> times.put(name, new Times(median(ways[0]), median(ways[1]))));
        return times;
    }

    private static DataFrame query(Session troupe, String sql, boolean filters) {
        troupe.sql("SET " + Setting.DYNAMIC_FILTERS.key() + " = " + filters);
        return troupe.sql(sql);
    }

    /** The rows that leave the stage that scans the facts, and each later stage, on their way to a further join. */
    private static long probeRowsShuffled(QueryProfile profile) {
        Set<Integer> carriers = new HashSet<>();
        long rows = 0;
        for (QueryProfile.Stage stage : profile.stages()) {
            boolean joins = stage.operators().stream()
                    .anyMatch(operator -> operator.name().equals("HashJoin"));
            for (QueryProfile.Exchange exchange : profile.exchanges()) {
                if (exchange.toStage() == stage.id() && carriers.contains(exchange.fromStage()) && joins) {
                    rows += exchange.rows();
                    carriers.add(stage.id());
                }
            }
            if (stage.operators().stream()
                    .anyMatch(operator -> operator.name().equals("TableScan")
                            && operator.description().contains(FACTS))) {
                carriers.add(stage.id());
            }
        }
        return rows;
    }

    private static double median(double[] values) {
        Arrays.sort(values);
        return (values[(values.length - 1) / 2] + values[values.length / 2]) / 2;
    }

    private static String format(String pattern, Object value) {
        return String.format(Locale.ROOT, pattern, value);
    }
}
