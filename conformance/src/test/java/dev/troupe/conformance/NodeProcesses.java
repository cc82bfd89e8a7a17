package dev.troupe.conformance;

import static org.awaitility.Awaitility.await;

import dev.troupe.cli.Main;
import java.io.IOException;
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
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Path directory;
    private final List<Process> processes = new ArrayList<>();

    NodeProcesses(Path directory) {
        this.directory = directory;
    }

    /** Starts the nodes and waits until the first sees them all. Returns the JDBC URL of its gateway. */
    String start(int count) throws IOException {
        Path log = launch("--port=0", "--gateway-port=0");
        Matcher greeting = await().atMost(PATIENCE).until(() -> GREETING.matcher(Files.readString(log)), Matcher::find);
        for (int i = 1; i < count; i++) {
            launch("--seed=" + greeting.group(2));
        }
        await().atMost(PATIENCE).until(() -> Files.readString(log).contains("Workers up: " + count));
        return "jdbc:" + greeting.group(1) + "?" + credentials();
    }

    @Override
    public void close() {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
    }

    private String credentials() {
        return "troupe.credentials.directory=" + directory.resolve("credentials");
    }

    private Path launch(String... options) throws IOException {
        Path log = directory.resolve("node" + processes.size() + ".log");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "node",
                "--warehouse=" + directory.resolve("warehouse"),
                "--conf=" + credentials()));
        command.addAll(List.of(options));
        processes.add(new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start());
        return log;
    }
}
