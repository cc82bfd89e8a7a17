package dev.troupe.benchmarks;

import dev.troupe.benchmarks.peer.Outcome;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code troupe bench} command. */
@Command(
        name = "troupe bench",
        description =
                "Times a suite of queries on Troupe, Spark and DuckDB, and checks Troupe's answers against Spark's.",
        showDefaultValues = true,
        sortOptions = false)
public final class Bench implements Callable<Integer> {
    @Parameters(
            paramLabel = "SUITE",
            description = "One of: ${COMPLETION-CANDIDATES}.",
            showDefaultValue = CommandLine.Help.Visibility.NEVER)
    private SuiteName suiteName = SuiteName.TPCH;

    @Option(names = "--scale", description = "The scale factor; 1 is about a gigabyte of text.")
    private BigDecimal scale = BigDecimal.ONE;

    @Option(names = "--rounds", description = "Warm rounds over all queries, after the first round.")
    private int rounds = 5;

    @Option(
            names = "--engines",
            split = ",",
            paramLabel = "ENGINE",
            description = "Which to run: ${COMPLETION-CANDIDATES}.",
            showDefaultValue = CommandLine.Help.Visibility.NEVER)
    private List<Contender> contenders = List.of(Contender.values());

    @Option(names = "--queries", split = ",", paramLabel = "NAME", description = "Only these, such as q1,q6.")
    private List<String> only = List.of();

    @Option(names = "--memory", paramLabel = "GB", description = "Gigabytes for each engine.")
    private int gigabytes = 8;

    @Option(names = "--conf", paramLabel = "KEY=VALUE", description = "A setting for Troupe, such as troupe.nodes=3.")
    private Map<String, String> settings = Map.of();

    @Option(
            names = "--connect",
            paramLabel = "URL",
            description = "Run Troupe's queries on this cluster, such as troupe://localhost:7070.")
    private @Nullable String cluster;

    @Option(names = "--no-analyze", description = "Let Troupe plan without ANALYZE.")
    private boolean noAnalyze;

    @Option(names = "--data", paramLabel = "DIR", description = "Where generated data is kept.")
    private Path data = Path.of(System.getProperty("user.home"), ".cache", "troupe");

    @Option(names = "--spark-pom", hidden = true, description = "The POM that lists Spark's jars.")
    private Path sparkPom = Path.of("benchmarks", "spark", "pom.xml");

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    private enum SuiteName {
        TPCH
    }

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Bench())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, _) -> {
                    command.getErr().println(failure instanceof BenchException ? failure.getMessage() : failure);
                    return 1;
                })
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException, SQLException {
        if (rounds < 1 || scale.signum() <= 0) {
            throw new BenchException("The scale and the number of rounds must be above 0.");
        }
        Suite suite = switch (suiteName) {
            case TPCH -> new Tpch(scale.doubleValue());
        };
        Map<String, String> queries = chosenQueries(suite);
        String title = suite.name() + "-" + scale.stripTrailingZeros().toPlainString();
        Launcher launcher = new Launcher(data.toAbsolutePath(), sparkPom, gigabytes);
        DataSet dataSet = new DataSet(suite, data.toAbsolutePath().resolve(title));
        dataSet.generateOnce(launcher);

        Contender.Setup setup = new Contender.Setup(dataSet, gigabytes, settings, cluster, !noAnalyze);
        Map<Contender, Outcome> outcomes = new EnumMap<>(Contender.class);
        for (Contender contender : contenders) {
            System.err.println("Running " + contender.title() + " ...");
            outcomes.put(contender, launcher.run(contender.job(setup, queries, rounds + 1)));
        }
        Report report = new Report(List.copyOf(queries.keySet()), outcomes);
        System.out.printf(
                "%s on %d cores with %d GB: milliseconds, the median of %d warm rounds%n%s",
                title, Runtime.getRuntime().availableProcessors(), gigabytes, rounds, report.times());
        List<String> wrong = report.wrongAnswers();
        System.out.println(wrong.isEmpty() ? report.whatWasChecked() : String.join("\n", wrong));
        return wrong.isEmpty() ? 0 : 1;
    }

    private Map<String, String> chosenQueries(Suite suite) throws IOException {
        Map<String, String> queries = new LinkedHashMap<>(suite.queries());
        if (!queries.keySet().containsAll(only)) {
            throw new BenchException("The suite's queries are " + String.join(", ", queries.keySet()) + ".");
        }
        queries.keySet().removeIf(name -> !only.isEmpty() && !only.contains(name));
        return queries;
    }
}
