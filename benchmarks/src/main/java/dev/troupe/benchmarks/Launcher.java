package dev.troupe.benchmarks;

import dev.troupe.benchmarks.peer.Job;
import dev.troupe.benchmarks.peer.Outcome;
import dev.troupe.benchmarks.peer.Peer;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs each job in a new JVM, with the same cores and memory for all. */
final class Launcher {
    private static final List<String> SPARK_OPENS = List.of(
            "java.lang",
            "java.lang.invoke",
            "java.nio",
            "java.net",
            "java.util",
            "java.util.concurrent",
            "sun.nio.ch",
            "sun.util.calendar",
            "jdk.internal.ref");

    private final Path directory;
    private final Path sparkPom;
    private final int gigabytes;
    private @Nullable String sparkJars;

    Launcher(Path directory, Path sparkPom, int gigabytes) throws IOException {
        this.directory = Files.createDirectories(directory);
        this.sparkPom = sparkPom;
        this.gigabytes = gigabytes;
    }

    Outcome run(Job job) throws IOException, InterruptedException {
        Path mailbox = Files.createTempFile(directory, "job", ".bin");
        try {
            Peer.write(job, mailbox);
            List<String> command = new ArrayList<>(List.of(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-Xmx" + gigabytes + "g",
                    "--enable-native-access=ALL-UNNAMED",
                    "--sun-misc-unsafe-memory-access=allow"));
            String classPath = System.getProperty("java.class.path");
            if (job.url().equals(Job.SPARK)) {
                SPARK_OPENS.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
                classPath = ownClasses() + File.pathSeparator + sparkClassPath();
            }
            command.addAll(List.of("-cp", classPath, Peer.class.getName(), mailbox.toString()));
            execute(command, "The engine failed");
            return Peer.read(mailbox, Outcome.class);
        } finally {
            Files.delete(mailbox);
        }
    }

    /** Has Maven fetch Spark, the first time. */
    private String sparkClassPath() throws IOException, InterruptedException {
        if (sparkJars != null) {
            return sparkJars;
        }
        Path list = directory.resolve("spark.classpath");
        execute(
                List.of(
                        "mvn",
                        "-B",
                        "-f",
                        sparkPom.toString(),
                        "dependency:build-classpath",
                        "-Dmdep.outputFile=" + list),
                "Maven could not fetch Spark");
        sparkJars = Files.readString(list).strip();
        return sparkJars;
    }

    private void execute(List<String> command, String failure) throws IOException, InterruptedException {
        Path log = directory.resolve("last.log");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        if (process.waitFor() != 0) {
            throw new BenchException(failure + ". Its output is in " + log + ".");
        }
    }

    private static Path ownClasses() {
        return Path.of(URI.create(
                Peer.class.getProtectionDomain().getCodeSource().getLocation().toString()));
    }
}
