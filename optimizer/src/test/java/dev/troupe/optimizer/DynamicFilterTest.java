package dev.troupe.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import dev.troupe.optimizer.plan.Query;
import java.util.List;
import org.junit.jupiter.api.Test;

class DynamicFilterTest {
    private static final String FEW = "(SELECT p_id FROM products WHERE p_kind = 3) few";

    private static List<String> filtered(String sql) {
        return PlannedQuery.of(sql, 1).filtered();
    }

    @Test
    void filtersChainFromTableToTable() {
        assertThat(filtered("""
                SELECT i_qty FROM items, orders, customers, regions
                WHERE i_order = o_id AND o_customer = c_id AND c_region = r_id AND r_zone = 1""")).containsExactlyInAnyOrder("c_region", "o_customer", "i_order");
    }

    @Test
    void aBuildSideThatHasEveryKeyMakesNoFilter() {
        assertThat(filtered("SELECT p_kind FROM items JOIN products ON i_product = p_id"))
                .isEmpty();
    }

    @Test
    void aFilterCrossesAnExchangeOnlyIfItSavesMoreThanThatCosts() {
        String sql =
                "SELECT count(*) FROM (SELECT p_kind, count(*) n FROM products WHERE p_id < %d GROUP BY 1) JOIN (SELECT r_id FROM regions WHERE r_zone = 1) ON p_kind = r_id WHERE n > 1";

        assertThat(PlannedQuery.of(sql.formatted(100_000), 3).filtered()).containsExactly("p_kind");
        assertThat(PlannedQuery.of(sql.formatted(5_000), 3).filtered()).isEmpty();
        assertThat(PlannedQuery.of(sql.formatted(100_000), 100).filtered()).isEmpty();
        assertThat(filtered(sql.formatted(5_000))).containsExactly("p_kind");
    }

    @Test
    void theSettingTurnsThemOff() {
        Settings off = Settings.DEFAULTS.with(Setting.DYNAMIC_FILTERS.key(), "false");
        Query query = PlannedQuery.analyze("SELECT i_qty FROM items JOIN " + FEW + " ON i_product = p_id");
        assertThat(new PlannedQuery(new Optimizer(Settings.DEFAULTS, 1).plan(query)).filtered())
                .containsExactly("i_product");
        assertThat(new PlannedQuery(new Optimizer(off, 1).plan(query)).filtered())
                .isEmpty();
    }

    @Test
    void aSmallOuterSideRestrictsAGroupedSubquery() {
        assertThat(filtered("SELECT p_id, (SELECT max(i_qty) FROM items WHERE i_product = p_id) FROM " + FEW))
                .containsExactly("i_product");
    }

    @Test
    void aFilterReachesEachBranchOfAUnionAndBothSidesOfAJoin() {
        assertThat(filtered("SELECT k FROM (SELECT i_product k FROM items UNION ALL SELECT f_product FROM offers) JOIN "
                        + FEW + " ON k = p_id"))
                .containsExactlyInAnyOrder("i_product", "f_product");
        assertThat(filtered(
                        "SELECT n FROM (SELECT i_product, count(*) n FROM items JOIN offers ON i_product = f_product GROUP BY 1) JOIN "
                                + FEW + " ON i_product = p_id"))
                .contains("i_product", "f_product");
    }

    @Test
    void rowsThatTheJoinReturnsWithoutAMatchAreNotFiltered() {
        for (String kind : List.of("LEFT", "FULL", "LEFT ANTI")) {
            assertThat(filtered("SELECT i_qty FROM items " + kind + " JOIN " + FEW + " ON i_product = p_id"))
                    .as(kind)
                    .isEmpty();
        }
        assertThat(filtered("SELECT i_qty FROM items WHERE i_product NOT IN (SELECT p_id FROM " + FEW + ")"))
                .isEmpty();
        assertThat(filtered("SELECT p_id FROM " + FEW + " WHERE p_id NOT IN (SELECT i_product FROM items)"))
                .isEmpty();
    }

    @Test
    void nullsThatMatchAreNotFiltered() {
        assertThat(filtered("SELECT i_qty FROM items JOIN " + FEW + " ON i_product <=> p_id"))
                .isEmpty();
    }

    @Test
    void noFilterPassesALimitOrAnAggregatedValue() {
        for (String probe : List.of(
                "SELECT i_product k FROM items LIMIT 1000000",
                "SELECT i_product k FROM items ORDER BY i_qty LIMIT 1000000",
                "SELECT max(i_product) k FROM items GROUP BY i_order")) {
            assertThat(filtered("SELECT k FROM (" + probe + ") JOIN " + FEW + " ON k = p_id"))
                    .as(probe)
                    .isEmpty();
        }
    }

    @Test
    void noFilterThinsOutAGroupWhoseWrongTotalCouldFail() {
        String sql = "SELECT i_product FROM (SELECT i_product FROM items GROUP BY 1 HAVING %s > 5) JOIN " + FEW
                + " ON i_product = p_id";
        assertThat(filtered(sql.formatted("min(i_qty)"))).containsExactly("i_product");
        assertThat(filtered(sql.formatted("100 div max(i_qty)"))).isEmpty();
    }
}
