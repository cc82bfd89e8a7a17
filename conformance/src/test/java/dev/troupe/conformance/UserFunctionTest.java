package dev.troupe.conformance;

import static dev.troupe.functions.callUDF;
import static dev.troupe.functions.col;
import static dev.troupe.functions.udf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.DataFrame;
import dev.troupe.RowFactory;
import dev.troupe.Session;
import dev.troupe.Troupe;
import dev.troupe.types.DataTypes;
import java.io.Serializable;
import java.sql.Date;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class UserFunctionTest {
    private static final Session CLUSTER = Troupe.builder().nodes(3).open();

    private final Thread unserializable = new Thread();

    @AfterAll
    static void close() {
        CLUSTER.close();
    }

    @Test
    void aLambdaRunsOnEveryWorkerWithWhatItCaptured() {
        long offset = 7;
        CLUSTER.udf().register("shift", (Long id) -> id + offset, DataTypes.LongType);

        assertThat(CLUSTER.sql("SELECT sum(shift(id)) FROM range(1000000)")
                        .first()
                        .getLong(0))
                .isEqualTo(499_999_500_000L + 7_000_000);
        assertThat(CLUSTER.range(1).select(callUDF("SHIFT", col("id"))).first().getLong(0))
                .isEqualTo(7);
    }

    @Test
    void argumentsAreConvertedToTheDeclaredClassesAndNullIsPassed() {
        CLUSTER.udf().register("describe_day", (Long number, Date day) -> number + " " + day, DataTypes.StringType);

        assertThat(CLUSTER.sql("SELECT describe_day(1, DATE '2020-02-29'), describe_day(NULL, NULL)")
                        .first())
                .isEqualTo(RowFactory.create("1 2020-02-29", "null null"));
        assertThatThrownBy(() -> CLUSTER.sql("SELECT describe_day(1)")).hasMessageContaining("takes 2 arguments");
        assertThatThrownBy(() -> CLUSTER.sql("SELECT describe_day(1, true)")).hasMessageContaining("DATATYPE_MISMATCH");
    }

    @Test
    void aGuardKeepsRowsFromIt() {
        CLUSTER.udf().register("invert", (Long id) -> 12 / id, DataTypes.LongType);

        assertThat(CLUSTER.sql("SELECT count(*) FROM range(5) WHERE id > 0 AND invert(id) > 3")
                        .first()
                        .getLong(0))
                .isEqualTo(3);
        assertThatThrownBy(() -> CLUSTER.sql("SELECT invert(id) FROM range(5)").collect())
                .hasMessageContainingAll("FAILED_EXECUTE_UDF", "`invert` failed for [0]", "/ by zero", "line 1");
    }

    @Test
    void aResultOfAnotherTypeIsRefused() {
        DataFrame wrong = CLUSTER.range(1)
                .select(udf((Long id) -> "text" + id, DataTypes.LongType).apply(col("id")));

        assertThatThrownBy(wrong::collect).hasMessageContainingAll("BIGINT", "text0");
    }

    @Test
    void whatCannotBeShippedIsNamed() {
        Thread worker = unserializable;
        record Holder(Thread owner) implements Serializable {}
        Holder holder = new Holder(worker);

        assertThatThrownBy(
                        () -> udf(() -> worker.getName(), DataTypes.StringType).apply())
                .hasMessageContainingAll("the variable `worker`", "java.lang.Thread", "UserFunctionTest.java");
        assertThatThrownBy(() -> udf(() -> unserializable.getName(), DataTypes.StringType)
                        .apply())
                .hasMessageContaining("the field `unserializable`");
        assertThatThrownBy(() -> udf(() -> holder.owner().getName(), DataTypes.StringType)
                        .apply())
                .hasMessageContaining("the field `owner`");
    }

    @Test
    void aDriverOnlyFunctionRunsAboveAGatherOfADistributedJoin() {
        // A copy on another node would add to a list of its own.
        List<Long> seen = new ArrayList<>();
        CLUSTER.udf()
                .register(
                        "two_sum",
                        udf(
                                        (Long a, Long b) -> {
                                            seen.add(a);
                                            return a + b;
                                        },
                                        DataTypes.LongType)
                                .asDriverOnly());
        String pairs = " FROM range(300000) a JOIN range(0, 300000, 3) b ON a.id = b.id";

        for (String rules : List.of("partialpush", "none")) {
            CLUSTER.sql("SET rewrite_rule = " + rules);
            for (String query : List.of(
                    "SELECT count(*) FROM (SELECT two_sum(a.id, b.id) s" + pairs + ") WHERE s >= 0",
                    "SELECT count(two_sum(a.id, b.id))" + pairs,
                    "SELECT count(*)" + pairs + " AND two_sum(a.id, b.id) >= 0",
                    "SELECT count(*) FROM range(100000) WHERE two_sum(id, id) >= 0")) {
                seen.clear();
                assertThat(CLUSTER.sql(query).first().getLong(0)).as(query).isEqualTo(100_000);
                assertThat(seen).as(query).hasSize(100_000);
                String plan = CLUSTER.sql("EXPLAIN " + query).first().getString(0);
                assertThat(plan.contains("Stage 1")).as(plan).isEqualTo(rules.equals("partialpush"));
            }
        }
        CLUSTER.sql("RESET rewrite_rule");
    }
}
