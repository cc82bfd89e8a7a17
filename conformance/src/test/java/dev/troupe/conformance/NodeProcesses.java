package dev.troupe.conformance;

import static org.awaitility.Awaitility.await;

import dev.troupe.Session;
import dev.troupe.Troupe;
import dev.troupe.cli.Main;
import dev.troupe.config.Setting;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A cluster of {@code troupe node} processes over loopback. */
final class NodeProcesses implements AutoCloseable {
    private static final Pattern GREETING = Pattern.compile("connect to (\\S+), .* --seed (\\S+)\\R");
    private static final Pattern REPORT = Pattern.compile("Workers up: (\\d+)\\R");
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Path directory;
    private final List<String> jvmOptions;
    private final List<Process> processes = new ArrayList<>();

    private String seed = "";

    NodeProcesses(Path directory, String... jvmOptions) {
        this.directory = directory;
        this.jvmOptions = List.of(jvmOptions);
    }

    /** Starts the nodes and waits until the first sees them all. Returns the JDBC URL of its gateway. */
    String start(int count) throws IOException {
        launch("--port=0", "--gateway-port=0");
        Matcher greeting = greeting(0);
        seed = greeting.group(2);
        for (int node = 1; node < count; node++) {
            add();
        }
        awaitWorkers(count);
        return "jdbc:" + greeting.group(1) + "?" + credentials();
    }

    /** A session whose queries that node drives. */
    Session connect(Process node) {
        return Troupe.builder()
                .config(
                        Setting.CREDENTIALS.key(),
                        directory.resolve("credentials").toString())
                .connect(greeting(processes.indexOf(node)).group(1));
    }

    /** Starts one more node, and returns at once. */
    void add() throws IOException {
        launch("--seed=" + seed);
    }

    /** The first node comes first. */
    List<Process> running() {
        return processes.stream().filter(Process::isAlive).toList();
    }

    /** The number of workers that the first node has reported last. */
    int workers() {
        List<Integer> reports = reports();
        return reports.isEmpty() ? 0 : reports.getLast();
    }

    void awaitWorkers(int count) {
        await().atMost(PATIENCE).until(() -> workers() == count);
    }

    /** Deals a blow to a worker, and waits until the first node misses it. */
    void lose(Runnable blow) {
        int known = reports().size();
        blow.run();
        await().atMost(PATIENCE).until(() -> reports().size() > known);
    }

    @Override
    public void close() {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
    }

    private Matcher greeting(int node) {
        return await().atMost(PATIENCE).until(() -> GREETING.matcher(Files.readString(log(node))), Matcher::find);
    }

    private List<Integer> reports() {
        try {
            return REPORT.matcher(Files.readString(log(0)))
                    .results()
                    .map(report -> Integer.valueOf(report.group(1)))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String credentials() {
        return Setting.CREDENTIALS.key() + "=" + directory.resolve("credentials");
    }

    private Path log(int node) {
        return directory.resolve("node" + node + ".log");
    }

    private void launch(String... options) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC"));
        command.addAll(jvmOptions);
        command.addAll(List.of(
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "node",
                "--warehouse=" + directory.resolve("warehouse"),
                "--conf=" + credentials()));
        command.addAll(List.of(options));
        processes.add(new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log(processes.size()).toFile())
                .start());
    }
}
