package dev.troupe.cli;

import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import dev.troupe.config.Settings;
import dev.troupe.job.JobSpec;
import dev.troupe.job.Jobs;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "submit",
        description =
                "Run a jar or a .sql file on a cluster. Its output streams back, and its exit code is the command's.")
final class SubmitCommand extends ClusterCommand {
    @Parameters(index = "0", paramLabel = "FILE", description = "The program's jar, or a .sql file.")
    @SuppressWarnings("NullAway.Init")
    private Path file;

    @Parameters(
            index = "1..*",
            paramLabel = "ARGUMENT",
            description = "For the program. Put -- before any that start with a dash.")
    private List<String> arguments = List.of();

    @Option(names = "--class", paramLabel = "NAME", description = "The class to run. Default: the jar's Main-Class.")
    private String mainClass = "";

    @Option(names = "--jars", split = ",", paramLabel = "JAR", description = "Libraries that the program needs.")
    private List<Path> libraries = List.of();

    @Option(
            names = "--driver-memory",
            paramLabel = "SIZE",
            description = "The heap of the job's own process, such as 2g.")
    private String driverMemory = "0";

    @Option(names = "--detach", description = "Print the job's id and return. The job does not depend on this command.")
    private boolean detach;

    @Option(names = "--follow", description = "With --detach, stream the output all the same.")
    private boolean follow;

    @Override
    public Integer call() {
        JobSpec.Kind kind =
                file.toString().toLowerCase(Locale.ROOT).endsWith(".sql") ? JobSpec.Kind.SQL : JobSpec.Kind.JAR;
        List<Path> files = Stream.concat(Stream.of(file), libraries.stream()).toList();
        JobSpec job = settings.configure(
                new JobSpec(kind, files, mainClass, arguments, Settings.DEFAULTS, driverBytes(), detach));
        try (Jobs jobs = connect()) {
            String id = jobs.submit(job).id();
            if (detach) {
                out().printf("%s%n", id).flush();
            }
            return detach && !follow ? 0 : JobReports.follow(jobs, id, err());
        }
    }

    private long driverBytes() {
        try {
            return ConfigFactory.parseMap(Map.of("size", driverMemory)).getBytes("size");
        } catch (ConfigException _) {
            throw misuse("--driver-memory takes a size, such as 2g.");
        }
    }
}
