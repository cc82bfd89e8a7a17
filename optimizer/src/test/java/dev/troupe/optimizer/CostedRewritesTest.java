package dev.troupe.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CostedRewritesTest {
    private static final String CORRELATED =
            "SELECT (SELECT max(i_qty) FROM items WHERE i_product = p_id) FROM products WHERE p_kind = 3";
    private static final String GROUPED =
            "SELECT * FROM products, (SELECT i_product, sum(i_qty) FROM items GROUP BY 1) WHERE i_product = p_id AND p_kind = 3";

    private static PlannedQuery plan(String rewriteRule, String sql) {
        return PlannedQuery.of(sql, 1, Settings.DEFAULTS.with(Setting.REWRITE_RULE.key(), rewriteRule));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        PushAggregationBelowJoin | true  | SELECT r_zone, sum(i_qty) FROM items JOIN regions ON i_vendor = r_id GROUP BY 1
        PushAggregationBelowJoin | false | SELECT r_zone, sum(i_qty + r_id) FROM items JOIN regions ON i_vendor = r_id GROUP BY 1
        PushAggregationBelowJoin | false | SELECT r_zone, sum(9 div i_qty) FROM items JOIN regions ON i_vendor = r_id GROUP BY 1
        PushAggregationBelowJoin | false | SELECT r_zone, count(*) FROM items FULL JOIN regions ON i_vendor = r_id GROUP BY 1
        PushAggregationBelowJoin | false | SELECT c_score, sum(o_day) FROM orders JOIN customers ON o_id = c_id GROUP BY 1
        ShareCommonSubplans      | true  | WITH t AS (SELECT i_vendor, max(i_qty) q FROM items GROUP BY 1) SELECT * FROM t WHERE q = (SELECT min(q) FROM t)
        ShareCommonSubplans      | false | WITH t AS (SELECT i_qty, o_day FROM items JOIN orders ON i_order = o_id) SELECT * FROM t UNION ALL SELECT * FROM t WHERE o_day = 1 AND FALSE
        ShareCommonSubplans      | false | WITH t AS (SELECT o_id, i_qty FROM items JOIN orders ON i_vendor = o_day) SELECT i_qty FROM t, listed WHERE o_id = l_id UNION ALL SELECT i_qty FROM t, regions WHERE o_id = r_id
        ShareCommonSubplans      | false | WITH t AS (SELECT i_qty, 9 div i_qty r, count(*) n FROM items GROUP BY 1) SELECT r FROM t WHERE i_qty > 0 UNION ALL SELECT n FROM t
        ShareCommonSubplans      | false | SELECT max(i_qty) FROM items GROUP BY i_vendor UNION ALL SELECT min(i_qty) FROM items GROUP BY i_vendor
        PushFiltersIntoShares    | true  | WITH t AS (SELECT i_vendor v, i_qty q, count(*) n FROM items GROUP BY 1, 2) SELECT * FROM t a JOIN t b USING (n) WHERE a.q < 30 AND b.q < 40
        PushFiltersIntoShares    | false | WITH t AS (SELECT i_vendor v, i_qty q, count(*) n FROM items GROUP BY 1, 2) SELECT * FROM t a JOIN t b USING (n) WHERE a.q < 30
        magicset                 | true  | SELECT (SELECT max(i_qty) FROM items WHERE i_order <=> p_id) FROM products WHERE p_kind = 3
        magicset                 | false | SELECT (SELECT max(i_qty) FROM items WHERE i_product = p_id) FROM products
        magicset                 | false | SELECT (SELECT max(i_qty) FROM items WHERE i_order <=> p_id) FROM products WHERE rand() < 0.001
        """)
    void isAppliedWhereItIsRightAndPays(String rule, boolean applies, String sql) {
        PlannedQuery query = PlannedQuery.of(sql, 1);
        assertThat(query.plan().rewrites().contains(rule)).as("%s", query).isEqualTo(applies);
    }

    @Test
    void anAggregationGoesAboveAJoinOnlyWithRowsThatDiffer() {
        String sql =
                "SELECT * FROM (SELECT %s p_id FROM products WHERE p_kind = 3), (SELECT i_order, sum(i_qty) FROM items GROUP BY 1) WHERE i_order = p_id";
        assertThat(plan("none", sql.formatted("DISTINCT")).plan().rewrites()).contains("PullAggregationAboveJoin");
        assertThat(plan("none", sql.formatted("")).plan().rewrites()).doesNotContain("PullAggregationAboveJoin");
    }

    @Test
    void rewriteRuleSaysWhichSubqueriesAreRestricted() {
        assertThat(plan("magicset", CORRELATED).plan().rewrites()).contains("magicset");
        assertThat(plan("predpush", GROUPED).plan().rewrites()).contains("predpush");
        assertThat(plan("predpush", GROUPED).filtered()).contains("i_product");
        assertThat(plan("predpush", CORRELATED).filtered()).isEmpty();
        assertThat(plan("magicset", GROUPED).filtered()).doesNotContain("i_product");
    }

    @Test
    void theForcedFormBuildsTheOuterKeysHoweverManyTheyAre() {
        String sql =
                "SELECT * FROM orders, (SELECT c_region, count(*) FROM customers GROUP BY 1) WHERE c_region = o_day";
        assertThat(plan("predpushforce", sql).joins()).contains("(customers SEMI [orders])");
        assertThat(plan("predpushnormal", sql).joins()).contains("([customers] SEMI orders)");
        assertThat(plan("predpush", sql).joins()).doesNotContain("SEMI");
    }
}
