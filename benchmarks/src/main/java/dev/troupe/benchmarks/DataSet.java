package dev.troupe.benchmarks;

import dev.troupe.benchmarks.peer.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A suite's tables on disk. DuckDB writes the Parquet files and Spark the ORC files, so Troupe reads files that it did not lay out. */
record DataSet(Suite suite, Path directory) {
    List<String> tables() {
        return List.copyOf(suite.tables().keySet());
    }

    Path parquet(String table) {
        return directory.resolve("parquet").resolve(table + ".parquet");
    }

    /** The folder of a table's ORC files, as a string constant of Spark's dialect. */
    String orcLocation(String table) {
        return quoted(directory.resolve("orc").resolve(table));
    }

    void generateOnce(Launcher launcher) throws IOException, InterruptedException, SQLException {
        Path complete = directory.resolve("complete");
        if (Files.exists(complete)) {
            return;
        }
        System.err.println("Generating the data in " + directory + " ...");
        Files.createDirectories(directory.resolve("parquet"));
        List<String> conversions = new ArrayList<>();
        for (String table : tables()) {
            try (Connection duckDb = DriverManager.getConnection(DuckDb.URL);
                    Statement statement = duckDb.createStatement()) {
                DuckDb.load(duckDb, suite, table);
                statement.execute("COPY %s TO %s (FORMAT parquet, COMPRESSION zstd)"
                        .formatted(table, DuckDb.quoted(parquet(table))));
            }
            conversions.add("CREATE TEMPORARY VIEW %s USING parquet OPTIONS (path %s)"
                    .formatted(table, quoted(parquet(table))));
            conversions.add("INSERT OVERWRITE DIRECTORY %s USING orc OPTIONS (compression 'zstd') SELECT * FROM %s"
                    .formatted(orcLocation(table), table));
        }
        launcher.run(new Job(Job.SPARK, Map.of(), conversions, Map.of(), 0));
        Files.createFile(complete);
    }

    static String quoted(Path path) {
        return "'" + path.toString().replace("\\", "\\\\").replace("'", "\\'") + "'";
    }
}
