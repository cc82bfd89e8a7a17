package dev.troupe.conformance;

import static org.awaitility.Awaitility.await;

import dev.troupe.Session;
import dev.troupe.Troupe;
import dev.troupe.cli.Main;
import dev.troupe.config.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A cluster of {@code troupe node} processes over loopback. */
final class NodeProcesses implements AutoCloseable {
    private static final Pattern GREETING = Pattern.compile("connect to (\\S+), .* --seed (\\S+)\\R");
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Path directory;
    private final List<String> jvmOptions;
    private final List<Process> processes = new ArrayList<>();
    private String gateway = "";
    private String seed = "";

    NodeProcesses(Path directory, String... jvmOptions) {
        this.directory = directory;
        this.jvmOptions = List.of(jvmOptions);
    }

    /** Starts the nodes and waits until the first sees them all. Returns the JDBC URL of its gateway. */
    String start(int count) throws IOException {
        launch("--port=0", "--gateway-port=0");
        Matcher greeting =
                await().atMost(PATIENCE).until(() -> GREETING.matcher(Files.readString(log(0))), Matcher::find);
        gateway = greeting.group(1);
        seed = greeting.group(2);
        for (int node = 1; node < count; node++) {
            add();
        }
        awaitWorkers(count);
        return "jdbc:" + gateway + "?" + credentials();
    }

    /** A session on the first node. */
    Session connect() {
        return Troupe.builder()
                .config(
                        Setting.CREDENTIALS.key(),
                        directory.resolve("credentials").toString())
                .connect(gateway);
    }

    /** Starts one more node, and returns at once. */
    void add() throws IOException {
        launch("--seed=" + seed);
    }

    /** The first node comes first. */
    List<Process> running() {
        return processes.stream().filter(Process::isAlive).toList();
    }

    /** Waits until that is the number of workers that the first node has reported last. */
    void awaitWorkers(int count) {
        await().atMost(PATIENCE)
                .until(() -> Files.readAllLines(log(0)).reversed().stream()
                        .filter(line -> line.startsWith("Workers up: "))
                        .findFirst()
                        .equals(Optional.of("Workers up: " + count)));
    }

    /** How often the first node has reported that number of workers. */
    long reportsOf(int count) throws IOException {
        return Collections.frequency(Files.readAllLines(log(0)), "Workers up: " + count);
    }

    @Override
    public void close() {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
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
