package dev.troupe.cli;

import dev.troupe.Session;
import dev.troupe.Troupe;
import dev.troupe.storage.store.LocalFiles;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Runs the commonest kinds of statement once, while the JVM records the classes that they load. The launcher keeps that
 * record as an ahead-of-time cache, from which later runs start.
 */
final class Rehearsal {
    private static final String ROWS = """
SELECT id, CAST(id % 7 AS INT) AS kind, concat('name ', id) AS name, concat('group ', id % 3) AS label,
CAST(id AS DECIMAL(15, 2)) AS price, id / 3 AS ratio, date_add(DATE '2020-01-01', CAST(id AS INT)) AS day, id % 2 = 0 AS even
FROM range(2000)""";

    private static final String QUERIES = """
SELECT * FROM t ORDER BY name DESC, id LIMIT 5;
SELECT count(*) FROM t;
SELECT label, kind, count(*), sum(price * (1 - price)), avg(ratio), min(name), max(day), count(DISTINCT id)
FROM t WHERE name LIKE 'name 1%' AND day >= DATE '2020-02-01' AND kind IN (1, 2) GROUP BY label, kind ORDER BY 1, 2;
SELECT a.id, CASE WHEN b.even THEN upper(b.name) END, rank() OVER (PARTITION BY a.kind ORDER BY a.price)
FROM t a JOIN t b ON a.id = b.kind WHERE a.id < (SELECT max(kind) FROM t) LIMIT 5;
""";

    private static final List<String> FORMATS = List.of("orc", "csv", "json");

    private Rehearsal() {}

    public static void main(String[] unused) throws IOException {
        Path folder = Files.createTempDirectory("troupe-rehearsal-");
        try {
            try (Session session = Troupe.builder().open()) {
                FORMATS.forEach(format -> session.sql(ROWS)
                        .write()
                        .format(format)
                        .save(folder.resolve(format).toString()));
            }
            for (String format : FORMATS) {
                String view = "CREATE TEMPORARY VIEW t AS SELECT * FROM %s.`%s`"
                        .formatted(format, folder.resolve(format).toString().replace("`", "``"));
                for (Format output : format.equals("orc") ? List.of(Format.values()) : List.of(Format.TABLE)) {
                    String queries = format.equals("csv") ? "SELECT * FROM t LIMIT 5" : QUERIES;
                    run("sql", "--format", output.name(), "-e", view, "-e", queries);
                }
            }
        } finally {
            LocalFiles.deleteTree(folder);
        }
    }

    private static void run(String... arguments) {
        PrintWriter log = new PrintWriter(System.out, false, StandardCharsets.UTF_8);
        Main.run(arguments, log, log);
    }
}
