package dev.troupe.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/**
 * The {@code troupe bench} command, with the options that all benchmarks share. Each benchmark is a subcommand, which
 * reaches them through a {@code @ParentCommand} field.
 */
@Command(
        name = "troupe bench",
        description = "Runs a benchmark.",
        showDefaultValues = true,
        sortOptions = false,
        scope = ScopeType.INHERIT,
        subcommands = {
            SuiteCommand.TpchCommand.class,
            SuiteCommand.TpcdsCommand.class,
            SuiteCommand.WindowsCommand.class,
            PlansCommand.class,
            RewritesCommand.class,
            FiltersCommand.class,
            FormatsCommand.class,
            JoinsCommand.class,
            SkewCommand.class,
            SchedulerCommand.class,
            HostCommand.class,
            JobsCommand.class,
            BreadthCommand.class,
            StartupCommand.class,
            LatencyCommand.class,
        })
public final class Bench {
    @Option(
            names = "--memory",
            paramLabel = "GB",
            scope = ScopeType.INHERIT,
            description = "Gigabytes for each engine.")
    private int gigabytes = 8;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            scope = ScopeType.INHERIT,
            description = "Where generated data is kept.")
    private Path data = Path.of(System.getProperty("user.home"), ".cache", "troupe");

    @Option(names = "--checkout", hidden = true, description = "The root of the sources.")
    private Path checkout = Path.of("");

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Bench())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, _) -> {
                    command.getErr().println(failure instanceof BenchException ? failure.getMessage() : failure);
                    return 1;
                })
                .execute(arguments));
    }

    int gigabytes() {
        return gigabytes;
    }

    /** The {@code troupe} command itself. */
    Path script() {
        return checkout.resolve("troupe").toAbsolutePath();
    }

    Launcher launcher() throws IOException {
        return new Launcher(data.toAbsolutePath(), checkout.resolve("benchmarks/spark/pom.xml"), gigabytes);
    }

    /** The suite's tables on disk. They are generated the first time. */
    DataSet dataSet(Suite suite) throws IOException, InterruptedException, SQLException {
        DataSet dataSet = new DataSet(suite, data.toAbsolutePath().resolve(suite.title()));
        dataSet.generateOnce(launcher());
        return dataSet;
    }
}
