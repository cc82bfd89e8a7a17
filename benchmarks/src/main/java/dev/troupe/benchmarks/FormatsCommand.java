package dev.troupe.benchmarks;

import dev.troupe.benchmarks.peer.JdbcEngine;
import dev.troupe.benchmarks.peer.Job;
import dev.troupe.benchmarks.peer.Outcome;
import dev.troupe.config.Setting;
import dev.troupe.storage.store.LocalFiles;
import dev.troupe.text.TextTable;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/** Times reading Parquet and text files and writing each format, on the same files in each engine. */
@Command(
        name = "formats",
        description =
                "Reading Parquet, CSV and JSON and writing each format, with TPC-H's lineitem, beside Spark and DuckDB.")
final class FormatsCommand implements Callable<Integer> {
    private static final String TABLE = "lineitem";
    private static final List<String> TEXT_FORMATS = List.of("csv", "json");
    private static final List<Contender> CONTENDERS =
            List.of(Contender.TROUPE_CACHE_OFF, Contender.SPARK, Contender.DUCKDB_PARQUET);

    @ParentCommand
    @SuppressWarnings("NullAway.Init")
    private Bench bench;

    @Option(names = "--scale", description = "TPC-H's scale factor.")
    private double scale = 1;

    @Option(names = "--rounds", description = "Timed rounds, after one to warm up. The median counts.")
    private int rounds = 3;

    @Option(names = "--write", split = ",", paramLabel = "FORMAT", description = "The formats to write.")
    private List<String> written = List.of("orc", "parquet", "csv", "json");

    @Override
    public Integer call() throws IOException, InterruptedException, SQLException {
        if (rounds < 1) {
            throw new BenchException("--rounds must be at least 1.");
        }
        DataSet data = bench.dataSet(new Tpch(scale));
        generateText(data);
        List<Outcome> outcomes = new ArrayList<>();
        for (Contender contender : CONTENDERS) {
            Path output = Files.createTempDirectory(data.directory(), "written");
            try {
                outcomes.add(bench.launcher()
                        .run(
                                contender == Contender.DUCKDB_PARQUET
                                        ? duckDbJob(data, output)
                                        : job(contender, data, output)));
            } finally {
                LocalFiles.deleteTree(output);
            }
        }
        TextTable table = new TextTable(
                List.of("task", "Troupe, ms", "Spark, ms", "DuckDB, ms", "Spark / Troupe"), column -> column > 0, 0);
        for (String task : new TreeSet<>(outcomes.getFirst().queries().keySet())) {
            List<Double> millis = outcomes.stream()
                    .map(outcome -> outcome.queries().containsKey(task) ? Report.warm(outcome, task) : Double.NaN)
                    .toList();
            if (task.startsWith("read")) {
                requireSameAnswers(task, outcomes);
            }
            table.add(line(task, millis));
        }
        table.add(line(
                "peak memory, MiB",
                outcomes.stream()
                        .map(outcome -> (double) (outcome.peakBytes() >> 20))
                        .toList()));
        System.out.println(table);
        return 0;
    }

    /** {@code figures} are in the order of {@link #CONTENDERS}. */
    private static List<String> line(String label, List<Double> figures) {
        return List.of(
                label,
                format("%.0f", figures.get(0)),
                format("%.0f", figures.get(1)),
                format("%.0f", figures.get(2)),
                format("%.1f", figures.get(1) / figures.get(0)));
    }

    private static void generateText(DataSet data) throws IOException, SQLException {
        try (JdbcEngine duckDb = new JdbcEngine(DriverManager.getConnection(DuckDb.URL))) {
            for (String format : TEXT_FORMATS) {
                if (!Files.exists(text(data, format))) {
                    Path draft = data.directory().resolve("draft." + format);
                    duckDb.run(copy(data, draft, format));
                    Files.createDirectories(data.directory().resolve(format));
                    Files.move(draft, text(data, format));
                }
            }
        }
    }

    /** Troupe and Spark run the same statements. */
    private Job job(Contender contender, DataSet data, Path output) throws IOException {
        String columns = fields(data)
                .map(field -> field.name() + " " + field.dataType().sql())
                .collect(Collectors.joining(", "));
        List<String> setup = new ArrayList<>(
                List.of("CREATE TEMPORARY VIEW source USING orc OPTIONS (path %s)".formatted(data.orcLocation(TABLE))));
        Map<String, String> tasks = new LinkedHashMap<>();
        for (String format : TEXT_FORMATS) {
            setup.add(table("in_" + format, columns, format, data.directory().resolve(format)));
            addReads(tasks, data, format, "in_" + format);
        }
        setup.add("CREATE TEMPORARY VIEW in_parquet USING parquet OPTIONS (path %s)"
                .formatted(DataSet.quoted(data.parquet(TABLE))));
        addReads(tasks, data, "parquet", "in_parquet");
        for (String format : written) {
            setup.add(table("out_" + format, columns, format, Files.createDirectory(output.resolve(format))));
            tasks.put("write " + format, "INSERT OVERWRITE out_%s SELECT * FROM source".formatted(format));
        }
        return contender == Contender.SPARK
                ? new Job(Job.SPARK, Map.of(), setup, tasks, rounds + 1)
                : new Job("jdbc:troupe:", Map.of(Setting.CACHE_SIZE.key(), "0"), setup, tasks, rounds + 1);
    }

    /** DuckDB neither reads nor writes ORC, so its source is the same rows in Parquet. */
    private Job duckDbJob(DataSet data, Path output) {
        String columns = fields(data)
                .map(field ->
                        "'%s': '%s'".formatted(field.name(), field.dataType().sql()))
                .collect(Collectors.joining(", "));
        Map<String, String> tasks = new LinkedHashMap<>();
        for (String format : TEXT_FORMATS) {
            addReads(
                    tasks,
                    data,
                    format,
                    "read_%s(%s, columns = {%s}%s)"
                            .formatted(
                                    format,
                                    DuckDb.quoted(text(data, format)),
                                    columns,
                                    format.equals("csv") ? ", header = false" : ""));
        }
        addReads(tasks, data, "parquet", "read_parquet(%s)".formatted(DuckDb.quoted(data.parquet(TABLE))));
        written.stream()
                .filter(format -> !format.equals("orc"))
                .forEach(format -> tasks.put("write " + format, copy(data, output.resolve("out." + format), format)));
        return new Job(DuckDb.URL, Map.of(), List.of(), tasks, rounds + 1);
    }

    private static void addReads(Map<String, String> tasks, DataSet data, String format, String from) {
        String all = fields(data)
                .map(field ->
                        (field.dataType() == Primitive.STRING ? "sum(length(%s))" : "max(%s)").formatted(field.name()))
                .collect(Collectors.joining(", "));
        tasks.put("read " + format + ", all columns", "SELECT count(*), " + all + " FROM " + from);
        tasks.put("read " + format + ", one column", "SELECT sum(l_quantity) FROM " + from);
    }

    private static void requireSameAnswers(String task, List<Outcome> outcomes) {
        if (outcomes.stream()
                        .flatMap(outcome -> outcome.of(task).answers().stream())
                        .map(String::valueOf)
                        .distinct()
                        .count()
                > 1) {
            throw new BenchException("The engines' answers differ in: " + task);
        }
    }

    private static String table(String name, String columns, String format, Path directory) {
        return "CREATE TABLE %s (%s) USING %s LOCATION %s".formatted(name, columns, format, DataSet.quoted(directory));
    }

    private static String copy(DataSet data, Path target, String format) {
        return "COPY (FROM read_parquet(%s)) TO %s (FORMAT %s%s)"
                .formatted(
                        DuckDb.quoted(data.parquet(TABLE)),
                        DuckDb.quoted(target),
                        format,
                        format.equals("csv") ? ", HEADER false" : "");
    }

    private static Path text(DataSet data, String format) {
        return data.directory().resolve(format).resolve(TABLE + "." + format);
    }

    private static Stream<StructField> fields(DataSet data) {
        return Objects.requireNonNull(data.suite().tables().get(TABLE)).fields().stream();
    }

    private static String format(String pattern, double value) {
        return Double.isNaN(value) ? "-" : String.format(Locale.ROOT, pattern, value);
    }
}
