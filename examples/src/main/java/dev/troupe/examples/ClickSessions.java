package dev.troupe.examples;

import static dev.troupe.functions.col;
import static dev.troupe.functions.concat;
import static dev.troupe.functions.count;
import static dev.troupe.functions.count_if;
import static dev.troupe.functions.hash;
import static dev.troupe.functions.lag;
import static dev.troupe.functions.lit;
import static dev.troupe.functions.max;
import static dev.troupe.functions.min;
import static dev.troupe.functions.pmod;
import static dev.troupe.functions.sum;
import static dev.troupe.functions.timestamp_seconds;
import static dev.troupe.functions.unix_seconds;
import static dev.troupe.functions.when;

import dev.troupe.Column;
import dev.troupe.DataFrame;
import dev.troupe.Session;
import dev.troupe.Troupe;
import dev.troupe.Window;
import dev.troupe.WindowSpec;

/** Cuts a click log into visits with window functions, and reports on the visits by the page at which they start. */
public final class ClickSessions {
    /** A longer pause ends a visit. */
    private static final int PAUSE_SECONDS = 30 * 60;

    private ClickSessions() {}

    /** Makes up a log in the directory that it is given, and prints the report. */
    public static void main(String[] arguments) {
        try (Session troupe = Troupe.builder().open()) {
            generate(troupe, arguments[0], 100_000);
            report(troupe.read().orc(arguments[0] + "/clicks")).show();
        }
    }

    /** {@code clicks} has a {@code user_id}, a {@code time} and a {@code page}. */
    public static DataFrame report(DataFrame clicks) {
        WindowSpec byUser = Window.partitionBy("user_id").orderBy("second", "page");
        Column pause = col("second").minus(lag("second", 1).over(byUser));
        DataFrame visits = clicks.withColumn("second", unix_seconds(col("time")))
                .withColumn("starts", when(pause.leq(PAUSE_SECONDS), 0).otherwise(1))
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

    /** Writes a day's clicks, some fifty for each user, to {@code directory/clicks}. */
    public static void generate(Session troupe, String directory, long rows) {
        troupe.range(rows)
                .select(
                        pmod(hash(col("id"), lit(1)), lit(rows / 50 + 1)).as("user_id"),
                        timestamp_seconds(col("id")
                                        .multiply(86_400.0 / rows)
                                        .cast("bigint")
                                        .plus(1_700_000_000))
                                .as("time"),
                        concat(lit("/page/"), pmod(hash(col("id"), lit(2)), lit(40)))
                                .as("page"))
                .write()
                .mode("overwrite")
                .orc(directory + "/clicks");
    }
}
