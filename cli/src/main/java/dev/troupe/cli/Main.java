package dev.troupe.cli;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point. It exits with 0, with 1 after a failure, or with 2 after a wrong command line. */
@Command(
        name = "troupe",
        description = "A batch query engine with Spark's API, on Akka actors.",
        subcommands = {
            DemoCommand.class,
            SqlCommand.class,
            NodeCommand.class,
            SubmitCommand.class,
            JobsCommand.class,
            ClasspathCommand.class
        },
        footer = "  bench      Time Troupe beside Spark and DuckDB.")
public final class Main {
    private static final String LOG_LEVEL = "org.slf4j.simpleLogger.defaultLogLevel";

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private Main() {}

    public static void main(String[] arguments) {
        // A failure reaches the user as a message. Only a node, which has no user to tell, keeps a log.
        boolean node = arguments.length > 0 && arguments[0].equals("node");
        System.getProperties().putIfAbsent(LOG_LEVEL, node ? "warn" : "off");
        System.exit(run(arguments, writer(FileDescriptor.out), writer(FileDescriptor.err)));
    }

    /** Runs a command in this JVM, and returns its exit code. */
    public static int run(String[] arguments, PrintWriter out, PrintWriter err) {
        try {
            return new CommandLine(new Main())
                    .setOut(out)
                    .setErr(err)
                    .setExpandAtFiles(false)
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .setExecutionExceptionHandler((failure, _, _) -> {
                        out.flush();
                        report(TroupeException.from(failure), err);
                        return 1;
                    })
                    .execute(arguments);
        } finally {
            out.flush();
            err.flush();
        }
    }

    /** Prints the message alone, unless the fault is Troupe's own. */
    static void report(TroupeException failure, PrintWriter err) {
        if (failure.code() == ErrorCode.INTERNAL_ERROR) {
            failure.printStackTrace(err);
        } else {
            err.println(failure.getMessage());
        }
        err.flush();
    }

    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(
                new BufferedWriter(new OutputStreamWriter(new FileOutputStream(stream), StandardCharsets.UTF_8)));
    }
}
