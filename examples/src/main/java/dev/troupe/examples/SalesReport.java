package dev.troupe.examples;

import static dev.troupe.functions.col;
import static dev.troupe.functions.quarter;
import static dev.troupe.functions.sum;
import static dev.troupe.functions.udf;
import static dev.troupe.functions.year;

import dev.troupe.DataFrame;
import dev.troupe.Session;
import dev.troupe.Troupe;
import dev.troupe.UserDefinedFunction;
import dev.troupe.types.DataTypes;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;

/** Joins a table of sales to its dimensions, one of which is a list of records, and returns a report as records. */
public final class SalesReport {
    /** A row of the dimension that the program holds itself. */
    public record Store(int store, String region) {}

    /** A line of the report. */
    public record Line(String region, int quarter, String band, long units, BigDecimal revenue) {}

    /** The stores of the data that {@link #generate} makes up. */
    public static final List<Store> STORES = IntStream.range(0, 200)
            .mapToObj(id ->
                    new Store(id, List.of("East", "North", "South", "West").get(id % 4)))
            .toList();

    private SalesReport() {}

    /** Makes up sales in the directory that it is given, and prints the report. */
    public static void main(String[] arguments) {
        try (Session troupe = Troupe.builder().open()) {
            generate(troupe, arguments[0], 100_000);
            report(troupe, arguments[0]).forEach(System.out::println);
        }
    }

    /** The report on the files that {@link #generate} has written. */
    public static List<Line> report(Session troupe, String directory) {
        return report(
                troupe.read().orc(directory + "/sales"),
                troupe.read().orc(directory + "/products"),
                troupe.createDataFrame(STORES));
    }

    /** Units and revenue of 2024, by region, quarter and price band. */
    public static List<Line> report(DataFrame sales, DataFrame products, DataFrame stores) {
        UserDefinedFunction band = udf(
                (BigDecimal price) ->
                        price.intValue() < 10 ? "budget" : price.intValue() < 100 ? "standard" : "premium",
                DataTypes.StringType);
        return sales.where(year(col("day")).equalTo(2024))
                .join(products.withColumn("band", band.apply(col("price"))), "product")
                .join(stores, "store")
                .groupBy(col("region"), quarter(col("day")).as("quarter"), col("band"))
                .agg(
                        sum("units").as("units"),
                        sum(col("units").multiply(col("price"))).as("revenue"))
                .orderBy("region", "quarter", "band")
                .collectAs(Line.class);
    }

    /** Writes two years of sales to {@code directory/sales}, and their products to {@code directory/products}. */
    public static void generate(Session troupe, String directory, long rows) {
        troupe.range(20_000)
                .selectExpr("int(id) AS product", "CAST(pmod(hash(id), 20000) / 100 AS DECIMAL(7, 2)) AS price")
                .write()
                .mode("overwrite")
                .orc(directory + "/products");
        troupe.range(rows)
                .selectExpr(
                        "DATE '2023-01-01' + pmod(hash(id), 731) AS day",
                        "pmod(hash(id, 1), 20000) AS product",
                        "pmod(hash(id, 2), 200) AS store",
                        "1 + pmod(hash(id, 3), 5) AS units")
                .write()
                .mode("overwrite")
                .orc(directory + "/sales");
    }
}
