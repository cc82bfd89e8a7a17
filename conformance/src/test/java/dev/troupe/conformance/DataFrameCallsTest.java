package dev.troupe.conformance;

import static dev.troupe.functions.col;
import static dev.troupe.functions.count;
import static dev.troupe.functions.count_distinct;
import static dev.troupe.functions.expr;
import static dev.troupe.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.troupe.Column;
import dev.troupe.DataFrame;
import dev.troupe.Row;
import dev.troupe.RuntimeConfig;
import dev.troupe.Session;
import dev.troupe.SessionCatalog;
import dev.troupe.Troupe;
import dev.troupe.Window;
import dev.troupe.functions;
import dev.troupe.types.StructType;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** The calls that the API writes in terms of others. */
@Isolated
class DataFrameCallsTest {
    private static final Session TROUPE =
            Troupe.builder().config("spark.sql.session.timeZone", "UTC").open();
    private static final DataFrame GAPS = TROUPE.sql(
                    "VALUES (1, 1.5D, 'a'), (2, double('NaN'), NULL), (NULL, NULL, NULL)")
            .toDF("i", "d", "s");

    @AfterAll
    static void close() {
        TROUPE.close();
    }

    @Test
    void aColumnReadsAsInSpark() {
        Column a = col("a");
        assertThat(Stream.of(
                                a.plus(1).as("b"),
                                a.equalTo("it's"),
                                a.try_cast("decimal(5,2)").desc(),
                                functions.when(a.gt(1.5), null).otherwise(true),
                                a.getField("f").isin(1, 2L),
                                functions.sum(a).over(Window.partitionBy(a).orderBy(a)))
                        .map(Column::toString))
                .containsExactly(
                        "+(a, 1) AS b",
                        "=(a, 'it\\'s')",
                        "TRY_CAST(a AS DECIMAL(5,2)) DESC NULLS LAST",
                        "CASE WHEN >(a, 1.5) THEN NULL ELSE true END",
                        "in(a['f'], 1, 2L)",
                        "sum(a) OVER (PARTITION BY a ORDER BY a ASC NULLS FIRST)");
    }

    @Test
    void groupsByWindowsOfTime() {
        DataFrame times = TROUPE.range(3)
                .select(functions.timestamp_seconds(col("id").multiply(40)).as("at"));
        assertThat(rows(times.groupBy(functions.window(col("at"), "1 minute"))
                        .count()
                        .selectExpr("unix_seconds(window.end)", "count")))
                .containsExactly("[120,1]", "[60,2]");
        assertThat(times.withColumn("span", functions.window(col("at"), "1 minute", "30 seconds"))
                        .count())
                .isEqualTo(6);
    }

    private static List<String> rows(DataFrame frame) {
        return frame.stream().map(Row::toString).sorted().toList();
    }

    @Test
    void missingValues() {
        assertThat(rows(GAPS.na().drop())).containsExactly("[1,1.5,a]");
        assertThat(GAPS.na().drop("all").count()).isEqualTo(2);
        assertThat(GAPS.na().drop(new String[] {"i"}).count()).isEqualTo(2);
        assertThat(rows(GAPS.na().fill(7.9).na().fill("?"))).containsExactly("[1,1.5,a]", "[2,7.9,?]", "[7,7.9,?]");
        assertThat(rows(GAPS.na()
                        .fill(Map.of("I", 0))
                        .na()
                        .replace("*", Map.of(1, 9))
                        .select("i", "d")))
                .containsExactly("[0,null]", "[2,NaN]", "[9,1.5]");
        DataFrame twice = GAPS.select("i", "i").na().fill(0);
        assertThat(twice.columns()).containsExactly("i", "i");
        assertThat(rows(twice)).containsExactly("[0,0]", "[1,1]", "[2,2]");
        assertThatThrownBy(() -> GAPS.na().fill(0, new String[] {"nope"}))
                .hasMessageContainingAll("nope", "DataFrameCallsTest.java");
    }

    @Test
    void statistics() {
        DataFrame pairs = TROUPE.sql("VALUES (1, 2, 'a'), (2, 4, 'a'), (3, 6, 'b'), (6, 12, NULL)")
                .toDF("x", "y", "s");
        assertThat(pairs.drop("y").summary().collectAsList())
                .hasToString(
                        "[[count,4,3], [mean,3.0,null], [stddev,2.160246899469287,null], [min,1,a], [25%,1,null], [50%,2,null], [75%,3,null], [max,6,b]]");
        assertThat(pairs.describe("y").count()).isEqualTo(5);
        assertThat(pairs.stat().corr("x", "y")).isCloseTo(1, within(1e-12));
        assertThat(pairs.stat().cov("x", "y")).isCloseTo(28 / 3.0, within(1e-12));
        assertThat(pairs.stat().approxQuantile("x", new double[] {0, 0.5, 1}, 0))
                .containsExactly(1, 2, 6);
        assertThat(rows(pairs.stat().freqItems(new String[] {"s"}, 0.5))).containsExactly("[[a]]");
        DataFrame table = pairs.withColumn("odd", expr("x % 2")).stat().crosstab("odd", "s");
        assertThat(table.columns()).containsExactly("odd_s", "a", "b", "null");
        assertThat(rows(table)).containsExactly("[0,1,0,1]", "[1,1,1,0]");
        assertThat(rows(pairs.stat().sampleBy("s", Map.of("b", 1.0), 1))).containsExactly("[3,6,b]");
        assertThat(rows(pairs.agg(Map.of("x", "mean")))).containsExactly("[3.0]");
    }

    @Test
    void theReaderReadsAViewByName() {
        TROUPE.range(1, 6, 2, 4).createOrReplaceTempView("odd_numbers");
        assertThat(rows(TROUPE.read().table("odd_numbers"))).containsExactly("[1]", "[3]", "[5]");
        assertThatThrownBy(() -> TROUPE.read().schema("a INT").table("odd_numbers"))
                .hasMessageContaining("without a schema");
        TROUPE.catalog().dropTempView("odd_numbers");
    }

    @Test
    void anItemAtJustTheSupportIsFrequent() {
        DataFrame values = TROUPE.range(100).selectExpr("if(id < 7, -1, id) AS v");
        assertThat(rows(values.stat().freqItems(new String[] {"v"}, 0.07))).containsExactly("[[-1]]");
    }

    @Test
    void aSampleSplitsEvenlyUnderItsOwnSeed() {
        DataFrame sample = TROUPE.range(20_000).sample(0.1, 42);
        // A mean of 1,000, and five standard deviations.
        assertThat(sample.randomSplit(new double[] {1, 1}, 42)[1].count()).isBetween(846L, 1154L);
    }

    @Test
    void samplesRepeatAndSplitsCoverEachRowOnce() {
        DataFrame numbers = TROUPE.range(20_000);
        DataFrame[] parts = numbers.randomSplit(new double[] {1, 3}, 5);
        assertThat(parts[0].union(parts[1])
                        .agg(count("*"), count_distinct(col("id")))
                        .first())
                .hasToString("[20000,20000]");
        // Each bound is five standard deviations from the mean.
        assertThat(parts[0].count()).isBetween(4694L, 5306L);
        assertThat(numbers.select(lit(1)).sample(0.25, 1).count()).isBetween(4694L, 5306L);
        assertThat(numbers.sample(true, 2, 1).count()).isBetween(39_000L, 41_000L);
        assertThat(rows(numbers.sample(0.01, 3)))
                .isEqualTo(rows(numbers.repartition(3).sample(0.01, 3)));
        assertThatThrownBy(() -> numbers.sample(1.5)).hasMessageContaining("from 0 to 1");
    }

    @Test
    void unionByNameAndDuplicates() {
        DataFrame left = TROUPE.sql("SELECT 1 a, named_struct('x', 1, 'y', 2) s");
        assertThat(rows(left.unionByName(TROUPE.sql("SELECT named_struct('y', 4, 'x', 3) s, 2L A"))))
                .containsExactly("[1,[1,2]]", "[2,[3,4]]");
        DataFrame other = TROUPE.sql("SELECT 'b' b, named_struct('z', 5) s");
        assertThat(rows(left.unionByName(other, true)))
                .containsExactly("[1,[1,2,null],null]", "[null,[null,null,5],b]");
        assertThatThrownBy(() -> left.unionByName(other)).hasMessageContaining("Only one side");
        DataFrame keyed = TROUPE.range(7).selectExpr("nullif(id % 3, 0) key", "id");
        assertThat(rows(keyed.dropDuplicates("key").select(keyed.col("key")))).containsExactly("[1]", "[2]", "[null]");
        assertThat(keyed.orderBy(col("id").desc()).dropDuplicates("key").collectAsList())
                .hasToString("[[null,6], [2,5], [1,4]]");
        assertThat(keyed.orderBy("id").tail(2))
                .extracting(row -> row.getLong(1))
                .containsExactly(5L, 6L);
    }

    @Test
    void subqueriesAndLateralJoins() {
        DataFrame outer = TROUPE.range(3).toDF("n");
        DataFrame below = TROUPE.range(9).where(col("id").lt(col("n").outer()));
        assertThat(rows(outer.lateralJoin(below, "left"))).containsExactly("[0,null]", "[1,0]", "[2,0]", "[2,1]");
        assertThat(rows(outer.select(col("n"), below.agg(count("*")).scalar(), below.exists())))
                .containsExactly("[0,0,false]", "[1,1,true]", "[2,2,true]");
        assertThat(rows(outer.where(col("n").isin(TROUPE.range(2, 5))))).containsExactly("[2]");
        assertThatThrownBy(below::collect).hasMessageContaining("UNRESOLVED_COLUMN");
    }

    @Test
    void theCatalogAndSparksSettings() {
        GAPS.createTempView("gaps");
        SessionCatalog catalog = TROUPE.catalog();
        assertThat(catalog.listTables().collectAsList()).containsExactly(new SessionCatalog.Table("gaps", null, true));
        assertThat(catalog.listColumns("gaps").first()).isEqualTo(new SessionCatalog.TableColumn("i", "int", true));
        assertThat(List.of(
                        catalog.tableExists("GAPS"),
                        catalog.tableExists("nope.gaps"),
                        catalog.dropTempView("gaps"),
                        catalog.dropTempView("gaps")))
                .containsExactly(true, false, true, false);
        RuntimeConfig conf = TROUPE.conf();
        assertThat(conf.get("troupe.session.time-zone")).isEqualTo("UTC");
        TROUPE.sql("SET spark.sql.sources.partitionOverwriteMode = DYNAMIC");
        assertThat(conf.get("troupe.table.dynamic-overwrite")).isEqualTo("true");
        conf.unset("spark.sql.sources.partitionOverwriteMode");
        assertThat(conf.get("spark.sql.sources.partitionOverwriteMode")).isEqualTo("static");
        conf.set("spark.sql.ansi.enabled", true);
        assertThat(TROUPE.sql("SET spark.sql.shuffle.partitions = 8").first().getString(1))
                .contains("ignored");
        assertThatThrownBy(() -> conf.set("spark.sql.ansi.enabled", false))
                .hasMessageContaining("would change results");
        assertThatThrownBy(() -> conf.set("spark.sql.legacy.sizeOfNull", true)).hasMessageContaining("not supported");
    }

    @Test
    void theSchemaAsATree() {
        PrintStream original = System.out;
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        System.setOut(new PrintStream(output, true, StandardCharsets.UTF_8));
        try {
            TROUPE.createDataFrame(List.of(), StructType.fromDDL("id BIGINT NOT NULL, a ARRAY<DECIMAL(5,2)>"))
                    .printSchema();
        } finally {
            System.setOut(original);
        }
        assertThat(output.toString(StandardCharsets.UTF_8).strip()).isEqualTo("""
root
 |-- id: long (nullable = false)
 |-- a: array (nullable = true)
 |    |-- element: decimal(5,2) (containsNull = true)""");
    }
}
