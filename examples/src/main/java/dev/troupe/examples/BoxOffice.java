package dev.troupe.examples;

import static dev.troupe.functions.col;
import static dev.troupe.functions.sum;

import dev.troupe.DataFrame;
import dev.troupe.Session;
import dev.troupe.Troupe;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Map;

/** Writes a table as ORC in the directory that it is given, joins it with DataFrame calls, and queries the result with SQL. */
public final class BoxOffice {
    private BoxOffice() {}

    record Takings(String title, BigDecimal total) {}

    public static void main(String[] arguments) {
        String ticketFiles = Path.of(arguments[0], "tickets").toString();
        try (Session troupe = Troupe.builder().open()) {
            troupe.range(1000)
                    .selectExpr("id % 3 AS play_id", "CAST(10 + id % 3 * 2.5 AS DECIMAL(6, 2)) AS price")
                    .write()
                    .mode("overwrite")
                    .orc(ticketFiles);

            DataFrame tickets = troupe.read().orc(ticketFiles);
            DataFrame plays = troupe.sql("VALUES (0, 'Hamlet'), (1, 'Medea'), (2, 'Faust')")
                    .toDF("id", "title");
            DataFrame takings = tickets.join(plays, col("play_id").equalTo(col("id")))
                    .groupBy("title")
                    .agg(sum("price").as("total"));
            takings.orderBy(col("total").desc()).show();

            takings.createTempView("takings");
            troupe.sql("SELECT * FROM takings WHERE total < :target", Map.of("target", 4000))
                    .collectAs(Takings.class)
                    .forEach(low -> System.out.println(low.title() + " took only " + low.total()));
        }
    }
}
