package dev.troupe.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.physical.Routing;
import dev.troupe.optimizer.physical.Stage;
import dev.troupe.storage.table.Split;
import java.util.List;
import org.junit.jupiter.api.Test;

class StagingTest {
    private static PlannedQuery plan(String sql) {
        return PlannedQuery.of(sql, 3);
    }

    @Test
    void oneNodeRunsAQueryAsOneStage() {
        PlannedQuery query = PlannedQuery.of(
                "SELECT o_day, sum(i_qty) s FROM items JOIN orders ON i_order = o_id GROUP BY o_day ORDER BY s LIMIT 5",
                1);
        assertThat(query.plan().stages()).singleElement().matches(Stage::single);
        assertThat(query.only(Operator.HashAggregate.class).phase()).isEqualTo(Operator.Phase.COMPLETE);
        assertThat(query.only(Operator.HashJoin.class).strategy()).isEqualTo(Operator.Strategy.LOCAL);
    }

    @Test
    void aSmallSideIsBroadcastAndTwoLargeOnesAreShuffled() {
        assertThat(plan("SELECT i_qty, p_kind FROM items JOIN products ON i_product = p_id")
                        .routes())
                .containsExactly("All");
        assertThat(plan("SELECT a.o_day, b.o_day FROM orders a JOIN orders b ON a.o_id = b.o_id")
                        .routes())
                .containsExactly("o_id", "o_id");
    }

    @Test
    void aSideWhoseRowsAreReturnedUnmatchedIsNeverBroadcast() {
        for (String kind : List.of("LEFT", "FULL", "LEFT SEMI", "LEFT ANTI")) {
            assertThat(plan("SELECT r_zone FROM regions " + kind + " JOIN customers ON r_id = c_region")
                            .routes())
                    .containsExactlyInAnyOrder("r_id", "c_region");
        }
    }

    @Test
    void notInSeesAllRowsOfItsSubqueryInEveryTask() {
        Operator.HashJoin join = plan("SELECT o_day FROM orders WHERE o_id NOT IN (SELECT i_order FROM items)")
                .only(Operator.HashJoin.class);
        assertThat(join.strategy()).isEqualTo(Operator.Strategy.BROADCAST);
        assertThat(join.buildLeft()).isFalse();
    }

    @Test
    void aFullJoinWithoutKeysRunsInOneTask() {
        PlannedQuery query = plan("SELECT r_id, p_id FROM regions FULL JOIN products ON r_id < p_kind");
        assertThat(query.routes()).containsExactly("All", "All");
        assertThat(query.plan().stages().getLast().single()).isTrue();
    }

    @Test
    void partitioningSurvivesAJoinButNotOnThePaddedSide() {
        String sql =
                "SELECT k, max(a.o_day), max(b.o_day) FROM (SELECT o_id, o_day FROM orders) a %s JOIN (SELECT o_id k, o_day FROM orders) b ON o_id = k GROUP BY k";
        assertThat(plan(sql.formatted("INNER")).routes()).hasSize(2);
        assertThat(plan(sql.formatted("RIGHT")).routes()).hasSize(2);
        assertThat(plan(sql.formatted("LEFT")).routes()).hasSize(3);
        assertThat(plan(sql.formatted("FULL")).routes()).hasSize(3);
    }

    @Test
    void aComputedKeyIsProjectedBeforeItIsHashed() {
        PlannedQuery query = plan("SELECT a.o_day, b.o_day FROM orders a JOIN orders b ON a.o_id + 1 = b.o_id");
        assertThat(query.routes()).containsExactlyInAnyOrder("key", "o_id");
        assertThat(query.plan().stages())
                .allMatch(stage -> !(stage.routing() instanceof Routing.Hash(List<ColumnRef> keys, int _))
                        || stage.root().output().containsAll(keys));
    }

    @Test
    void aggregationHasTwoPhasesOnlyWhereTheFirstRemovesRows() {
        assertThat(plan("SELECT o_day, count(*) FROM orders GROUP BY o_day").all(Operator.HashAggregate.class))
                .extracting(Operator.HashAggregate::phase)
                .containsExactly(Operator.Phase.PARTIAL, Operator.Phase.FINAL);
        assertThat(plan("SELECT o_id, sum(o_day) FROM orders GROUP BY o_id")
                        .only(Operator.HashAggregate.class)
                        .phase())
                .isEqualTo(Operator.Phase.COMPLETE);
    }

    @Test
    void eachNodeKeepsItsTopRowsIncludingTheOffset() {
        PlannedQuery query = plan("SELECT o_id FROM orders ORDER BY o_day LIMIT 10 OFFSET 5");
        assertThat(query.all(Operator.TopN.class))
                .extracting(top -> top.count() + "+" + top.offset())
                .containsExactly("15+0", "10+5");
        assertThat(plan("SELECT o_id FROM orders LIMIT 10").all(Operator.Limit.class))
                .hasSize(2);
    }

    @Test
    void sortsGlobalAggregatesAndConstantsEndInOneTask() {
        for (String sql :
                List.of("SELECT o_id FROM orders ORDER BY o_day", "SELECT count(*) FROM orders", "SELECT 1")) {
            assertThat(plan(sql).plan().stages().getLast().single()).as(sql).isTrue();
        }
        assertThat(plan("SELECT o_id FROM orders").plan().stages())
                .singleElement()
                .matches(stage -> !stage.single());
    }

    @Test
    void nodesReturnOnlyWhatIsReadAbove() {
        PlannedQuery query = PlannedQuery.of(
                "SELECT o_day, o_day FROM orders JOIN customers ON o_customer = c_id WHERE c_score = 7", 1);
        assertThat(query.plan()
                        .stages()
                        .getLast()
                        .root()
                        .nodes()
                        .map(node -> node.output().stream().map(ColumnRef::name).toList()))
                .containsExactly(List.of("o_day", "o_day"), List.of("o_customer", "o_day"), List.of("c_id"));
    }

    @Test
    void aFilterOnAScanPrunesItsSplits() {
        assertThat(plan("SELECT l_id FROM listed WHERE l_id > 4")
                        .plan()
                        .splits()
                        .values())
                .containsExactly(List.of(new Split.Numbers(1, 1, 1), new Split.Numbers(2, 1, 1)));
    }
}
