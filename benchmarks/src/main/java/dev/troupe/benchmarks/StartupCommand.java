package dev.troupe.benchmarks;

import dev.troupe.benchmarks.peer.Job;
import dev.troupe.text.TextTable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/** Times whole processes that answer one small query: from the start of the JVM to its exit. */
@Command(name = "startup", description = "One query over a small ORC file from a cold JVM, beside Spark.")
final class StartupCommand implements Callable<Integer> {

    /** One run of a process. It returns the rows, with commas between their values. */
    private interface Run {
        List<String> answer() throws IOException, InterruptedException;
    }

    @ParentCommand
    @SuppressWarnings("NullAway.Init")
    private Bench bench;

    @Option(names = "--scale", description = "The TPC-H data whose table nation is read. It has 25 rows at any scale.")
    private double scale = 0.01;

    @Option(names = "--rounds", description = "Timed runs, after one that fills the file cache. The median counts.")
    private int rounds = 5;

    @Override
    public Integer call() throws IOException, InterruptedException, SQLException {
        if (rounds < 1) {
            throw new BenchException("--rounds must be at least 1.");
        }
        Path nation = bench.dataSet(new Tpch(scale)).directory().resolve("orc").resolve("nation");
        String query =
                "SELECT n_regionkey, count(*), min(n_name) FROM orc.`%s` GROUP BY n_regionkey ORDER BY n_regionkey"
                        .formatted(nation.toString().replace("`", "``"));
        Launcher launcher = bench.launcher();
        Run spark = () -> launcher
                .run(new Job(Job.SPARK, Map.of(), List.of(), Map.of("query", query), 1))
                .of("query")
                .answers()
                .getFirst()
                .stream()
                .map(row -> row.stream().map(String::valueOf).collect(Collectors.joining(",")))
                .toList();

        List<String> expected = spark.answer();
        double sparkSeconds = medianSeconds(spark, expected);
        TextTable table = new TextTable(List.of("engine", "seconds", "x Spark"), column -> column > 0, 0);
        table.add(line("Spark", sparkSeconds, sparkSeconds));
        for (boolean cached : List.of(true, false)) {
            Run troupe = () -> troupe(query, cached);
            troupe.answer();
            table.add(line(
                    cached ? "troupe sql -e" : "troupe sql -e, TROUPE_AOT=off",
                    medianSeconds(troupe, expected),
                    sparkSeconds));
        }
        System.out.println(table);
        return 0;
    }

    private List<String> troupe(String query, boolean cached) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(bench.script().toString(), "sql", "--format", "csv", "-e", query)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().put("TROUPE_AOT", cached ? "on" : "off");
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new BenchException("troupe sql failed.");
        }
        return output.lines().skip(1).toList();
    }

    private double medianSeconds(Run run, List<String> expected) throws IOException, InterruptedException {
        long[] nanos = new long[rounds];
        for (int round = 0; round < rounds; round++) {
            long start = System.nanoTime();
            List<String> answer = run.answer();
            nanos[round] = System.nanoTime() - start;
            if (!answer.equals(expected)) {
                throw new BenchException("The answer %s is not Spark's, %s.".formatted(answer, expected));
            }
        }
        Arrays.sort(nanos);
        return (nanos[(rounds - 1) / 2] + nanos[rounds / 2]) / 2e9;
    }

    private static List<String> line(String engine, double seconds, double sparkSeconds) {
        return List.of(
                engine,
                String.format(Locale.ROOT, "%.2f", seconds),
                String.format(Locale.ROOT, "%.1f", sparkSeconds / seconds));
    }
}
