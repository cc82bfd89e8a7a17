package dev.troupe.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs three nodes and their clients as processes, from the unpacked archive and with nothing of the checkout. */
@Timeout(300)
class DistributionIT {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final Pattern GREETING =
            Pattern.compile("connect to (\\S+), and further nodes join with --seed (\\S+)");

    /** The sum of the million ids, times the price. */
    private static final long AMOUNT = 999_999L * 1_000_000 / 2 * 5;

    @TempDir
    Path home;

    private final List<Process> processes = new ArrayList<>();

    /** A process, and the file that has both its output and its errors. */
    private record Command(Process process, Path log) {
        String output() throws IOException {
            return Files.readString(log);
        }

        String outputOnExit(int code) throws IOException, InterruptedException {
            assertThat(process.waitFor(PATIENCE)).as(output()).isTrue();
            assertThat(process.exitValue()).as(output()).isEqualTo(code);
            return output();
        }

        Matcher awaitOutput(Pattern pattern) throws IOException {
            await().atMost(PATIENCE)
                    .until(() -> !process.isAlive() || pattern.matcher(output()).find());
            Matcher found = pattern.matcher(output());
            assertThat(found.find()).as(output()).isTrue();
            return found;
        }
    }

    @AfterEach
    void endProcesses() {
        processes.forEach(Process::destroy);
        processes.forEach(process -> process.onExit()
                .completeOnTimeout(process, 15, TimeUnit.SECONDS)
                .join()
                .destroyForcibly());
    }

    @Test
    void jobsRunOnNodesThatNeverHadTheirJars() throws IOException, InterruptedException {
        start(Map.of(), List.of("tar", "-xzf", System.getProperty("distribution"), "--strip-components=1"))
                .outputOnExit(0);
        Command first = troupe("node", "--warehouse", "warehouse", "--port", "0", "--gateway-port", "0");
        String classPath = troupe("classpath").outputOnExit(0).lines().toList().getLast();
        assertThat(classPath.split(File.pathSeparator, -1)).allMatch(jar -> jar.startsWith(home.toString()));
        Path source = compile(2, classPath);
        compile(3, classPath);
        Matcher greeting = first.awaitOutput(GREETING);
        String url = greeting.group(1);
        Command second = troupe("node", "--warehouse", "warehouse", "--seed", greeting.group(2));
        Command third = troupe("node", "--warehouse", "warehouse", "--seed", greeting.group(2));
        for (Command node : List.of(first, second, third)) {
            node.awaitOutput(Pattern.compile("Workers up: 3"));
        }
        String otherUrl = second.awaitOutput(GREETING).group(1);

        // Each of these waits for the other between its two queries. The second outlives its client.
        Command doubled = troupe(
                "submit",
                "--connect",
                url,
                "app2.jar",
                "--class",
                "App",
                "sum",
                "signal=a",
                "await=b",
                "exit-on-worker",
                "sum",
                "fail");
        Command tripled = troupe(
                "submit",
                "--connect",
                url,
                "--detach",
                "--follow",
                "app3.jar",
                "--class",
                "App",
                "sum",
                "signal=b",
                "await=a",
                "await=killed",
                "sum");
        String detached = tripled.awaitOutput(Pattern.compile("(?s)Job (\\S+) is running.*Total"))
                .group(1);
        await().atMost(PATIENCE)
                .until(() ->
                        Files.exists(home.resolve("a")) || !doubled.process().isAlive());
        tripled.process().destroyForcibly().waitFor();
        Files.createFile(home.resolve("killed"));
        Command logs = troupe("jobs", "logs", detached, "--follow", "--connect", otherUrl);
        Command remote = start(
                Map.of(),
                List.of(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        classPath,
                        source.toString(),
                        "connect=" + otherUrl,
                        "sum"));
        Command stranger =
                start(Map.of("TROUPE_TOKEN", "guess"), List.of("./troupe", "jobs", "list", "--connect", url));

        assertThat(doubled.outputOnExit(1).lines()).filteredOn(total(2)::equals).hasSize(2);
        assertThat(doubled.output())
                .contains("tried to exit with status 3", "App$OutOfStock: No more tea", "at App.main(App.java:");
        assertThat(logs.outputOnExit(0).lines()).filteredOn(total(3)::equals).hasSize(2);
        assertThat(remote.outputOnExit(0)).contains(total(2));
        assertThat(stranger.outputOnExit(1)).contains("refused the token");
        String token = Files.readString(home.resolve(".troupe/token")).strip();
        for (Command node : List.of(first, second, third)) {
            assertThat(node.process().isAlive()).isTrue();
            assertThat(node.output()).doesNotContain(token);
        }
    }

    private static String total(int factor) {
        return "Total[amount=" + AMOUNT * factor + ", processes=3]";
    }

    /** Makes {@code app<factor>.jar}, and returns its source. */
    private Path compile(int factor, String classPath) throws IOException {
        Path folder = Files.createDirectory(home.resolve("app" + factor));
        Path source = folder.resolve("App.java");
        try (InputStream in = DistributionIT.class.getResourceAsStream("/jobs/App.java")) {
            Files.writeString(
                    source,
                    new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("FACTOR = 2", "FACTOR = " + factor));
        }
        String classes = folder.resolve("classes").toString();
        tool("javac", "-cp", classPath, "-proc:none", "-d", classes, source.toString());
        tool("jar", "--create", "--file", folder + ".jar", "-C", classes, ".");
        return source;
    }

    private static void tool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }

    private Command troupe(String... arguments) throws IOException {
        return start(
                Map.of(),
                Stream.concat(Stream.of("./troupe"), Stream.of(arguments)).toList());
    }

    private Command start(Map<String, String> variables, List<String> command) throws IOException {
        Path log = Files.createTempFile(home, "command", ".log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("TROUPE_") || name.startsWith("XDG_"));
        builder.environment()
                .putAll(Map.of(
                        "HOME",
                        home.toString(),
                        "JAVA_HOME",
                        System.getProperty("java.home"),
                        // So many JVMs at once start sooner without the optimizing compiler.
                        "JAVA_TOOL_OPTIONS",
                        "-Duser.home=" + home + " -Xmx512m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC"));
        builder.environment().putAll(variables);
        processes.add(builder.start());
        return new Command(processes.getLast(), log);
    }
}
