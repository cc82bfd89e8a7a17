package dev.troupe.benchmarks;

import dev.troupe.Session;
import dev.troupe.Troupe;
import dev.troupe.config.Setting;
import dev.troupe.functions;
import dev.troupe.types.DataTypes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/** Times a query for each optional rewrite, with the rewrite on and off, and prints a table in Markdown. */
@Command(
        name = "rewrites",
        description = "Each optional rewrite's query over TPC-H's tables, with the rewrite on and off.")
final class RewritesCommand implements Callable<Integer> {
    private static final Map<String, String> CONSTRAINTS = Map.of(
            "customer", ", PRIMARY KEY (c_custkey) NOT ENFORCED RELY",
            "part", ", PRIMARY KEY (p_partkey) NOT ENFORCED RELY",
            "orders",
                    ", PRIMARY KEY (o_orderkey) NOT ENFORCED RELY, FOREIGN KEY (o_custkey) REFERENCES customer (c_custkey) NOT ENFORCED RELY");

    @ParentCommand
    private Bench bench = new Bench();

    @Option(names = "--scale", description = "TPC-H's scale factor.")
    private double scale = 1;

    @Option(names = "--rounds", description = "Timed rounds, after one to warm up. The median counts.")
    private int rounds = 5;

    @Option(names = "--rules", split = ",", paramLabel = "NAME", description = "Only these.")
    private List<String> only = List.of();

    /** A line of {@code rewrites.txt}. The last statement is the query. */
    private record Example(String rule, int nodes, List<String> statements) {}

    @Override
    public Integer call() throws IOException, InterruptedException, SQLException {
        if (rounds < 1) {
            throw new BenchException("--rounds must be at least 1.");
        }
        DataSet data = bench.dataSet(new Tpch(scale));
        System.out.println("| Rewrite | Nodes | Query | Off, ms | On, ms |\n|---|--:|---|--:|--:|");
        examples().stream()
                .filter(example -> only.isEmpty() || only.contains(example.rule()))
                .collect(Collectors.groupingBy(Example::nodes, TreeMap::new, Collectors.toList()))
                .forEach((nodes, examples) -> {
                    try (Session troupe = Troupe.builder().nodes(nodes).open()) {
                        declare(data, troupe);
                        examples.forEach(example -> System.out.println(line(example, troupe)));
                    }
                });
        return 0;
    }

    private static List<Example> examples() throws IOException {
        try (InputStream text = Objects.requireNonNull(RewritesCommand.class.getResourceAsStream("/rewrites.txt"))) {
            return new String(text.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .map(line -> line.split("\\s+", 3))
                    .map(parts -> new Example(parts[0], Integer.parseInt(parts[1]), List.of(parts[2].split("; ", -1))))
                    .toList();
        }
    }

    private static void declare(DataSet data, Session troupe) {
        data.suite()
                .tables()
                .forEach((table, schema) -> troupe.sql("CREATE TABLE %s (%s%s) USING orc LOCATION %s"
                        .formatted(
                                table,
                                schema.fields().stream()
                                        .map(field -> field.name() + " "
                                                + field.dataType().sql())
                                        .collect(Collectors.joining(", ")),
                                CONSTRAINTS.getOrDefault(table, ""),
                                data.orcLocation(table))));
        troupe.udf()
                .register(
                        "two_sum",
                        functions
                                .udf((Long a, Long b) -> a + b, DataTypes.LongType)
                                .asDriverOnly());
    }

    private String line(Example example, Session troupe) {
        String sql = example.statements().getLast();
        troupe.sql("RESET");
        example.statements().subList(0, example.statements().size() - 1).forEach(troupe::sql);
        boolean applied = Objects.requireNonNull(
                        troupe.sql("EXPLAIN " + sql).first().getString(0))
                .lines()
                .anyMatch(line -> line.startsWith("Rewrites:")
                        && List.of(line.split("[ ,]+", -1)).contains(example.rule()));
        double on = Timings.warmMillis(troupe, sql, rounds);
        // Each form of predpush stands in for the others.
        troupe.sql("SET %s = %s"
                .formatted(
                        Setting.DISABLED_RULES.key(),
                        example.rule().startsWith("predpush")
                                ? "predpush,predpushnormal,predpushforce"
                                : example.rule()));
        double off = Timings.warmMillis(troupe, sql, rounds);
        return String.format(
                Locale.ROOT,
                "| `%s` | %d | `%s` | %.1f | %.1f%s |",
                example.rule(),
                example.nodes(),
                String.join("; ", example.statements()),
                off,
                on,
                applied ? "" : " (not applied)");
    }
}
