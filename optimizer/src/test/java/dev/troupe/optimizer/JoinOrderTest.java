package dev.troupe.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.columnar.expression.Literal;
import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import dev.troupe.optimizer.physical.Operator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JoinOrderTest {
    private static PlannedQuery plan(String sql) {
        return PlannedQuery.of(sql, 1);
    }

    @Test
    void theOrderOfTheFromListDoesNotMatter() {
        for (String from :
                List.of("regions, orders, customers", "orders, regions, customers", "customers, orders, regions")) {
            assertThat(plan("SELECT o_day FROM " + from + " WHERE o_customer = c_id AND c_region = r_id AND r_zone = 1")
                            .joins())
                    .isEqualTo("(orders INNER [(customers INNER [regions])])");
        }
    }

    @Test
    void equalColumnsImplyJoinsAndAreComparedOnce() {
        PlannedQuery query = plan("""
                SELECT i_qty FROM items, products, offers
                WHERE i_product = p_id AND i_product = f_product AND p_kind = 3 AND f_price < 50""");
        assertThat(query.joins()).isEqualTo("(items INNER [(offers INNER [products])])");
        assertThat(query.all(Operator.HashJoin.class))
                .allMatch(join -> join.keys().size() == 1 && join.residual().equals(Literal.TRUE));
    }

    @Test
    void aSelectiveInnerJoinGoesBelowALeftJoin() {
        assertThat(
                        plan("SELECT o_day FROM customers LEFT JOIN orders ON c_id = o_customer JOIN regions ON c_region = r_id WHERE r_id = 1")
                                .joins())
                .isEqualTo("([(customers INNER [regions])] LEFT orders)");
    }

    @Test
    void leftJoinsAssociateOnlyIfTheUpperOneRejectsPaddedRows() {
        String sql = "SELECT r_zone FROM orders LEFT JOIN customers ON o_customer = c_id LEFT JOIN regions ON ";
        assertThat(plan(sql + "c_region = r_id").joins()).isEqualTo("(orders LEFT [(customers LEFT [regions])])");
        assertThat(plan(sql + "c_region <=> r_id").joins()).isEqualTo("((orders LEFT [customers]) LEFT [regions])");
    }

    @Test
    void aSelectiveSemiJoinGoesDownToItsTable() {
        assertThat(plan("""
                SELECT i_qty FROM items JOIN orders ON i_order = o_id
                WHERE o_customer IN (SELECT c_id FROM customers WHERE c_score = 7)""").joins()).isEqualTo("(items INNER [(orders SEMI [customers])])");
    }

    @Test
    void anExpensiveAntiJoinStaysLateAndBuildsItsLeftSide() {
        // A dynamic filter would thin out the orders just as well wherever the anti join stood.
        assertThat(PlannedQuery.of("""
        SELECT o_day FROM orders JOIN customers ON o_customer = c_id
        WHERE c_score = 7 AND NOT EXISTS (SELECT 1 FROM items WHERE i_order = o_id)""", 1, Settings.DEFAULTS.with(Setting.DYNAMIC_FILTERS.key(), "false"))
                        .joins())
                .isEqualTo("([(orders INNER [customers])] ANTI items)");
    }

    @Test
    void anUnguardedEqualityWithArithmeticIsAKey() {
        PlannedQuery query =
                plan("SELECT o_day FROM orders, products, customers WHERE o_customer + 1 = c_id AND c_score = p_id");
        assertThat(query.all(Operator.HashJoin.class))
                .hasSize(2)
                .allMatch(join -> join.keys().size() == 1);
    }

    @Test
    void aGuardedEqualityThatCanFailIsTestedOnMatchesOnly() {
        for (String kind : List.of("INNER", "LEFT", "FULL")) {
            Operator.HashJoin join = plan("SELECT o_day, c_id FROM orders " + kind
                            + " JOIN customers ON o_customer = c_id AND 100 div o_day = c_score")
                    .only(Operator.HashJoin.class);
            assertThat(join.keys()).hasSize(1);
            assertThat(join.residual().canFail()).isTrue();
        }
    }

    @Test
    void aRandomPredicateStaysAboveItsJoins() {
        PlannedQuery query = plan(
                "SELECT o_day FROM orders, customers, regions WHERE o_customer = c_id AND c_region = r_id AND rand() < o_day");
        assertThat(query.plan().stages().getLast().root().operator()).isInstanceOf(Operator.Filter.class);
    }

    @Test
    void unconnectedTablesAreCrossedOnceAndLast() {
        assertThat(plan("SELECT o_day, r_zone FROM orders, regions, customers WHERE o_customer = c_id AND c_score = 7")
                        .joins())
                .isEqualTo("((orders INNER [customers]) INNER [regions])");
    }

    @Test
    void anyNumberOfTablesIsJoinedWithoutCrossProducts() {
        for (int tables : List.of(12, 30, 64, 100)) {
            for (boolean star : List.of(true, false)) {
                String sql = IntStream.range(1, tables)
                        .mapToObj(
                                i -> " JOIN customers c%d ON c%d.c_score = c%d.c_id".formatted(i, star ? 0 : i - 1, i))
                        .collect(Collectors.joining("", "SELECT count(*) FROM customers c0", ""));
                assertThat(PlannedQuery.of(sql, 3).all(Operator.HashJoin.class))
                        .hasSize(tables - 1)
                        .allMatch(join -> join.keys().size() == 1);
            }
        }
    }
}
