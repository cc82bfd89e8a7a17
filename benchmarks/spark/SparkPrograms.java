import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.count_if;
import static org.apache.spark.sql.functions.lag;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.lower;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.min;
import static org.apache.spark.sql.functions.quarter;
import static org.apache.spark.sql.functions.replace;
import static org.apache.spark.sql.functions.row_number;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.trim;
import static org.apache.spark.sql.functions.udf;
import static org.apache.spark.sql.functions.unix_seconds;
import static org.apache.spark.sql.functions.upper;
import static org.apache.spark.sql.functions.when;
import static org.apache.spark.sql.functions.year;

import dev.troupe.benchmarks.peer.Job;
import dev.troupe.benchmarks.peer.Peer;
import dev.troupe.benchmarks.peer.Programs;
import dev.troupe.benchmarks.peer.SparkEngine;
import dev.troupe.benchmarks.peer.SqlEngine;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.expressions.UserDefinedFunction;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.expressions.WindowSpec;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/**
 * Spark's side of {@code TroupePrograms}, with the three jobs of the examples as Spark's users write them. It runs as a
 * source file on Spark's class path, so that building Troupe does not download Spark.
 */
public final class SparkPrograms {
    public static void main(String[] arguments) throws Exception {
        // Spark's tasks look there for the classes of lambdas.
        Thread.currentThread().setContextClassLoader(SparkPrograms.class.getClassLoader());
        Path mailbox = Path.of(arguments[0]);
        Job job = Peer.read(mailbox, Job.class);
        SqlEngine sql = new SparkEngine(Path.of(job.properties().get(Job.SCRATCH)));
        SparkSession spark = SparkSession.active();
        spark.udf().register("shout", (UDF1<String, String>) text -> text.toUpperCase(Locale.ROOT), DataTypes.StringType);
        // Spark's other doors are servers in front of a session, so the session's own time stands for them.
        Map<String, Programs.Program> programs = Map.of(
                "jdbc", sql::run,
                "remote", sql::run,
                "command", query -> Programs.answer(sql.run(query).size()),
                "frame", table -> rows(spark.table(table)
                        .where(col("x").gt(100))
                        .groupBy("k")
                        .agg(count("*"), sum("m"))
                        .orderBy("k")),
                "collect", query -> Programs.answer(spark.sql(query).collectAsList().size()),
                "clients", Programs.eightClients(sql::run),
                "sessions", data -> rows(clickSessions(spark.read().orc(data + "/clicks"))),
                "orders", data -> rows(cleanOrders(spark, data + "/export")),
                "sales", data -> rows(salesReport(spark, data)));
        try (SqlEngine engine = new Programs(sql, programs)) {
            Peer.write(Peer.run(job, engine), mailbox);
        }
    }

    private static Dataset<Row> clickSessions(Dataset<Row> clicks) {
        WindowSpec byUser = Window.partitionBy("user_id").orderBy("second", "page");
        Column pause = col("second").minus(lag("second", 1).over(byUser));
        Dataset<Row> visits = clicks.withColumn("second", unix_seconds(col("time")))
                .withColumn("starts", when(pause.leq(30 * 60), 0).otherwise(1))
                .withColumn("visit", sum("starts").over(byUser))
                .groupBy("user_id", "visit")
                .agg(
                        count("*").as("clicks"),
                        max("second").minus(min("second")).as("seconds"),
                        max(when(col("starts").equalTo(1), col("page"))).as("entry"));
        return visits.groupBy("entry")
                .agg(
                        count("*").as("visits"),
                        count_if(col("clicks").equalTo(1)).as("bounces"),
                        sum("clicks").as("clicks"),
                        max("seconds").as("longest"))
                .orderBy("entry");
    }

    private static Dataset<Row> cleanOrders(SparkSession spark, String export) {
        Dataset<Row> cleaned = spark.read()
                .option("header", true)
                .schema("order_id STRING, email STRING, country STRING, amount STRING, updated STRING")
                .csv(export)
                .select(
                        col("order_id").try_cast("bigint").as("order_id"),
                        lower(trim(col("email"))).as("email"),
                        upper(trim(col("country"))).as("country"),
                        replace(col("amount"), lit("$"), lit("")).try_cast("decimal(12,2)").as("amount"),
                        col("updated").try_cast("timestamp").as("updated"))
                .na()
                .drop(new String[] {"order_id", "amount", "updated"})
                .na()
                .fill("UNKNOWN", new String[] {"country"});
        cleaned.withColumn("age", row_number().over(Window.partitionBy("order_id").orderBy(col("updated").desc())))
                .where(col("age").equalTo(1))
                .drop("age")
                .write()
                .format("orc")
                .mode("overwrite")
                .partitionBy("country")
                .saveAsTable("orders");
        return spark.table("orders")
                .groupBy("country")
                .agg(count("*").as("orders"), sum("amount").as("amount"))
                .orderBy("country");
    }

    private static Dataset<Row> salesReport(SparkSession spark, String data) {
        List<Row> stores = IntStream.range(0, 200)
                .mapToObj(id -> RowFactory.create(id, List.of("East", "North", "South", "West").get(id % 4)))
                .toList();
        UserDefinedFunction band = udf(
                (UDF1<BigDecimal, String>)
                        price -> price.intValue() < 10 ? "budget" : price.intValue() < 100 ? "standard" : "premium",
                DataTypes.StringType);
        return spark.read()
                .orc(data + "/sales")
                .where(year(col("day")).equalTo(2024))
                .join(spark.read().orc(data + "/products").withColumn("band", band.apply(col("price"))), "product")
                .join(spark.createDataFrame(stores, StructType.fromDDL("store INT, region STRING")), "store")
                .groupBy(col("region"), quarter(col("day")).as("quarter"), col("band"))
                .agg(sum("units").as("units"), sum(col("units").multiply(col("price"))).as("revenue"))
                .orderBy("region", "quarter", "band");
    }

    private static List<List<Object>> rows(Dataset<Row> frame) {
        return frame.collectAsList().stream()
                .map(row -> IntStream.range(0, row.size()).mapToObj(row::get).toList())
                .toList();
    }
}
