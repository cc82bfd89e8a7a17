package dev.troupe.optimizer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;

class EstimationTest {
    private static void expect(double rows, String sql) {
        assertThat(PlannedQuery.of(sql, 1).rows()).as(sql).isCloseTo(rows, withinPercentage(10));
    }

    @Test
    void statisticsGiveTheShareOfValuesAndRanges() {
        expect(5_000, "SELECT * FROM orders WHERE o_day = 7");
        expect(15_000, "SELECT * FROM orders WHERE o_day IN (7, 8, 20)");
        expect(500_000, "SELECT * FROM orders WHERE o_day >= 100 AND o_day < 200");
        expect(800_000, "SELECT * FROM customers WHERE c_score < 400 OR c_score >= 600");
    }

    @Test
    void theSampleShowsColumnsThatGoTogetherAndWhatFunctionsKeep() {
        expect(100_000, "SELECT * FROM twins WHERE t_a = 3 AND t_b = 3");
        expect(500_000, "SELECT * FROM twins WHERE t_a % 2 = 0");
    }

    @Test
    void statisticsTakeOverWhereTheSampleHasTooFewRows() {
        expect(10, "SELECT * FROM twins WHERE t_n = 17");
    }

    @Test
    void aPredicateThatFailsOnTheSampleDoesNotFailPlanning() {
        assertThat(PlannedQuery.of("SELECT * FROM twins WHERE 10 div t_a > 1", 1)
                        .rows())
                .isBetween(1.0, 1e6);
    }

    @Test
    void aPredicateAndItsTentativeCopyCountOnce() {
        expect(500_000, "SELECT * FROM twins JOIN products ON t_n = p_id WHERE t_a % 2 = 0");
    }

    @Test
    void aJoinOnAKeyKeepsTheShareOfRowsThatTheKeysFilterDoes() {
        expect(40_000_000, "SELECT * FROM items JOIN orders ON i_order = o_id");
        expect(4_000_000, "SELECT * FROM items JOIN orders ON i_order = o_id WHERE o_day < 200");
        expect(80_000, "SELECT * FROM items JOIN orders ON i_order = o_id WHERE o_day < 200 AND i_qty = 1");
        expect(
                9_000_000,
                "SELECT * FROM orders LEFT ANTI JOIN (SELECT * FROM customers WHERE c_score < 100) ON o_customer = c_id");
    }

    @Test
    void twoColumnsOfOneTableAreACompositeKey() {
        expect(40_000_000, "SELECT * FROM items JOIN offers ON i_product = f_product AND i_vendor = f_vendor");
        expect(
                40_000,
                "SELECT * FROM items, products, offers WHERE i_product = p_id AND f_product = p_id AND i_vendor = f_vendor AND p_kind = 3");
    }

    @Test
    void groupsFollowTheDistinctValuesThatAreLeft() {
        expect(25_000, "SELECT c_region, c_score FROM customers GROUP BY 1, 2");
        expect(
                100,
                "SELECT i_product, count(*) FROM items JOIN products ON i_product = p_id WHERE p_kind = 3 GROUP BY 1");
        expect(
                1_000_000,
                "SELECT c_id, c_score, count(*) FROM orders JOIN customers ON o_customer = c_id GROUP BY 1, 2");
    }

    @Test
    void havingComparesItsBoundWithWhatAGroupAddsUpTo() {
        String sql = "SELECT i_order FROM items GROUP BY 1 HAVING sum(i_qty) > ";
        expect(5_000_000, sql + 98);
        assertThat(PlannedQuery.of(sql + 300, 1).rows()).isLessThan(500_000);
    }
}
