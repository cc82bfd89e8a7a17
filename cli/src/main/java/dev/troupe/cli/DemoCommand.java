package dev.troupe.cli;

import static dev.troupe.functions.col;
import static dev.troupe.functions.count;
import static dev.troupe.functions.expr;
import static dev.troupe.functions.sum;

import dev.troupe.DataFrame;
import dev.troupe.Session;
import dev.troupe.Troupe;
import dev.troupe.storage.store.LocalFiles;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "demo", description = "Make a small data set, join its tables, and show the result and the plan.")
final class DemoCommand extends Subcommand {
    private static final int SALES = 1_000_000;
    private static final int CUSTOMERS = 20_000;
    private static final int PRODUCTS = 500;

    @Option(names = "--nodes", paramLabel = "N", description = "Run on a cluster of this many nodes inside the JVM.")
    private int nodes = 1;

    @Override
    public Integer call() throws IOException {
        PrintWriter out = out();
        Path directory = Files.createTempDirectory("troupe-demo");
        try (Session troupe = Troupe.builder().nodes(nodes).open()) {
            out.printf(
                            Locale.ROOT,
                            "Writing %,d sales, %,d customers and %,d products as ORC ...%n%n",
                            SALES,
                            CUSTOMERS,
                            PRODUCTS)
                    .flush();
            tables(troupe).forEach((name, rows) -> {
                String path = directory.resolve(name).toString();
                rows.write().orc(path);
                troupe.read().orc(path).createTempView(name);
            });
            troupe.table("sales")
                    .join(troupe.table("customers"), "customer_id")
                    .join(troupe.table("products"), "product_id")
                    .filter(col("sold_on")
                            .geq(LocalDate.of(2026, 7, 1))
                            .and(col("category").notEqual("props")))
                    .groupBy("city", "category")
                    .agg(count("*").as("sales"), sum(expr("price * quantity")).as("revenue"))
                    .orderBy(col("revenue").desc())
                    .limit(8)
                    .createTempView("best");
            out.println("The best cities and categories since July 2026:");
            new StatementRunner(troupe, Format.TABLE, out).runScript("SELECT * FROM best; EXPLAIN SELECT * FROM best");
        } finally {
            LocalFiles.deleteTree(directory);
        }
        return 0;
    }

    /** Multiplying by a large prime scatters the ids well enough to look like real data. */
    private static Map<String, DataFrame> tables(Session troupe) {
        return Map.of(
                "customers",
                troupe.range(CUSTOMERS)
                        .selectExpr(
                                "id AS customer_id",
                                "CASE WHEN id % 10 < 4 THEN 'Lagos' WHEN id % 10 < 7 THEN 'Lima' WHEN id % 10 < 9 THEN 'Osaka' ELSE 'Oslo' END AS city"),
                "products",
                troupe.range(PRODUCTS)
                        .selectExpr(
                                "id AS product_id",
                                "CASE id % 4 WHEN 0 THEN 'costumes' WHEN 1 THEN 'masks' WHEN 2 THEN 'lights' ELSE 'props' END AS category",
                                "CAST((id * 7919 % 9000 + 500) * 0.01 AS DECIMAL(8, 2)) AS price"),
                "sales",
                troupe.range(SALES)
                        .selectExpr(
                                "id * 104729 % 1000003 % " + CUSTOMERS + " AS customer_id",
                                "id * 15485863 % 999983 % " + PRODUCTS + " AS product_id",
                                "CAST(id % 5 + 1 AS INT) AS quantity",
                                "date_add(DATE '2026-01-01', CAST(id * 365 div " + SALES + " AS INT)) AS sold_on"));
    }
}
