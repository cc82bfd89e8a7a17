package dev.troupe.examples;

import static dev.troupe.functions.col;
import static dev.troupe.functions.count;
import static dev.troupe.functions.expr;
import static dev.troupe.functions.hash;
import static dev.troupe.functions.lit;
import static dev.troupe.functions.lower;
import static dev.troupe.functions.pmod;
import static dev.troupe.functions.replace;
import static dev.troupe.functions.row_number;
import static dev.troupe.functions.sum;
import static dev.troupe.functions.trim;
import static dev.troupe.functions.upper;

import dev.troupe.DataFrame;
import dev.troupe.Session;
import dev.troupe.Troupe;
import dev.troupe.Window;

/** Cleans a CSV export of orders, keeps the latest version of each, and writes a table with a partition for each country. */
public final class CleanOrders {
    private CleanOrders() {}

    /** Makes up an export in the directory that it is given, loads it, and prints the totals. */
    public static void main(String[] arguments) {
        try (Session troupe = Troupe.builder().open()) {
            generate(troupe, arguments[0], 100_000);
            load(troupe, arguments[0] + "/export").show();
        }
    }

    /** Replaces the table {@code orders}, and returns its totals by country. Rows with no usable id, amount or time are left out. */
    public static DataFrame load(Session troupe, String export) {
        DataFrame cleaned = troupe.read()
                .option("header", true)
                .schema("order_id STRING, email STRING, country STRING, amount STRING, updated STRING")
                .csv(export)
                .select(
                        col("order_id").try_cast("bigint").as("order_id"),
                        lower(trim(col("email"))).as("email"),
                        upper(trim(col("country"))).as("country"),
                        replace(col("amount"), lit("$"), lit(""))
                                .try_cast("decimal(12,2)")
                                .as("amount"),
                        col("updated").try_cast("timestamp").as("updated"))
                .na()
                .drop(new String[] {"order_id", "amount", "updated"})
                .na()
                .fill("UNKNOWN", new String[] {"country"});
        cleaned.withColumn(
                        "age",
                        row_number()
                                .over(Window.partitionBy("order_id")
                                        .orderBy(col("updated").desc())))
                .where(col("age").equalTo(1))
                .drop("age")
                .write()
                .format("orc")
                .mode("overwrite")
                .partitionBy("country")
                .saveAsTable("orders");
        return troupe.table("orders")
                .groupBy("country")
                .agg(count("*").as("orders"), sum("amount").as("amount"))
                .orderBy("country");
    }

    /** Writes an untidy export, in which most orders stand several times, to {@code directory/export}. */
    public static void generate(Session troupe, String directory, long rows) {
        troupe.range(rows)
                .select(
                        pmod(hash(col("id")), lit(rows / 2 + 1)).as("order_id"),
                        expr("concat(' Buyer', pmod(hash(id, 1), 90000), '@Example.com')")
                                .as("email"),
                        expr("array('de', ' DE', 'fr ', 'US', 'us', 'jp', 'BR', NULL)[pmod(hash(id, 2), 8)]")
                                .as("country"),
                        expr("if(id % 50 = 0, 'n/a', concat('$', pmod(hash(id, 3), 900), '.', 10 + id % 90))")
                                .as("amount"),
                        expr("string(timestamp_seconds(1700000000 + id))").as("updated"))
                .write()
                .mode("overwrite")
                .option("header", true)
                .csv(directory + "/export");
    }
}
