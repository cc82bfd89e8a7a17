package dev.troupe.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.Session;
import dev.troupe.Troupe;
import dev.troupe.functions;
import dev.troupe.text.RowText;
import dev.troupe.types.DataTypes;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;

/** The examples with which GaussDB, ByConity and Apache Doris explain their optimizers, over a few rows each. */
class ManualQueriesTest {
    private static final String TOTAL_RETURN = """
        (SELECT sr_customer_sk AS ctr_customer_sk, sr_store_sk AS ctr_store_sk, sum(sr_return_amt) AS ctr_total_return
         FROM store_returns, date_dim WHERE (sr_returned_date_sk = d_date_sk) AND (d_year = 2000)
         GROUP BY sr_customer_sk, sr_store_sk)""";
    private static final String HEAVY_RETURNERS = """
         SELECT c_customer_id FROM customer_total_return AS ctr1, store, customer
        WHERE (ctr1.ctr_total_return >
            (SELECT avg(ctr_total_return) * 1.2 FROM customer_total_return AS ctr2 WHERE ctr1.ctr_store_sk = ctr2.ctr_store_sk))
        AND (s_store_sk = ctr1.ctr_store_sk) AND (s_state = 'TN') AND (ctr1.ctr_customer_sk = c_customer_sk)
        ORDER BY c_customer_id ASC LIMIT 100""";

    private Session troupe;

    /** Only a cluster has workers to which part of a query can be pushed. */
    @BeforeEach
    void open(TestInfo test) {
        troupe = Troupe.builder()
                .nodes(test.getTags().contains("cluster") ? 3 : 1)
                .open();
    }

    @AfterEach
    void close() {
        troupe.close();
    }

    private void run(String script) {
        Stream.of(script.split(";", -1)).forEach(troupe::sql);
    }

    private void table(String name, String rows) {
        troupe.sql("CREATE TEMPORARY VIEW %s AS SELECT * FROM VALUES %s AS %s"
                .formatted(name.substring(0, name.indexOf('(')), rows, name));
    }

    private List<String> rows(String sql) {
        return troupe.sql(sql).collectAsList().stream()
                .map(row -> String.join(" ", RowText.cells(row, ZoneOffset.UTC, "NULL")))
                .toList();
    }

    private String plan(String sql) {
        return troupe.sql(sql).first().getString(0);
    }

    private List<String> rewrites(String explain) {
        return RewritesTest.namedIn(plan(explain));
    }

    private static List<String> oneToTen(String pattern) {
        return IntStream.rangeClosed(1, 10).mapToObj(pattern::formatted).toList();
    }

    @Test
    @Tag("cluster")
    void gaussDbRewriteRules() {
        run("""
        DROP SCHEMA IF EXISTS rewrite_rule_guc_test CASCADE;
        CREATE SCHEMA rewrite_rule_guc_test;
        SET current_schema=rewrite_rule_guc_test;
        CREATE TABLE t(c1 INT, c2 INT, c3 INT, c4 INT);
        CREATE TABLE t1(c1 INT, c2 INT, c3 INT, c4 INT);
        CREATE TABLE t2(c1 INT, c2 INT, c3 INT, c4 INT);
        INSERT INTO t1 SELECT id, id, id, id FROM range(1, 11);
        INSERT INTO t2 SELECT id, id, id, id FROM (SELECT * FROM range(1, 21) UNION ALL SELECT * FROM range(11, 21))""");
        troupe.udf()
                .register(
                        "two_sum",
                        functions
                                .udf((Integer a, Integer b) -> a + b, DataTypes.IntegerType)
                                .asDriverOnly());
        String explain = "explain (verbose on, costs off) ";
        assertThat(rows("select * from t1 order by c2")).isEqualTo(oneToTen("%1$d %1$d %1$d %1$d"));
        assertThat(rows("select * from t2 order by c1")).hasSize(30);

        String sums = "select two_sum(tt.c1, tt.c2) from (select t1.c1,t2.c2 from t1,t2 where t1.c1=t2.c2) tt(c1,c2)";
        String averages = "select c1,(select avg(c2) from t2 where t2.c2=t1.c2) from t1 where t1.c1<100 order by t1.c2";
        for (String rule : List.of("none", "partialpush", "intargetlist", "uniquecheck")) {
            run("set rewrite_rule='" + rule + "'");
            assertThat(rewrites(explain + sums).contains("partialpush")).isEqualTo(rule.equals("partialpush"));
            assertThat(rows(sums)).containsExactlyInAnyOrder("2", "4", "6", "8", "10", "12", "14", "16", "18", "20");
            assertThat(rewrites(explain + averages)).contains("intargetlist");
            assertThat(rows(averages)).isEqualTo(oneToTen("%1$d %1$d.0"));
            assertThat(
                            rewrites(
                                    "explain verbose select t1.c1 from t1 where t1.c1 = (select t2.c1 from t2 where t1.c1=t2.c1)"))
                    .contains("uniquecheck");
            assertThat(rows("select t1.c1 from t1 where t1.c1 = (select t2.c1 from t2 where t1.c1=t2.c2)"))
                    .containsExactlyInAnyOrderElementsOf(oneToTen("%d"));
        }

        run("set enable_fast_query_shipping=off");
        String grouped = " * from t1, (select sum(c2), c1 from t2 group by c1) st2 where st2.c1 = t1.c1";
        for (String rule : List.of("magicset", "predpushnormal", "predpushforce", "predpush")) {
            run("set rewrite_rule = '" + rule + "'");
            String sql = (rule.equals("predpushforce") ? "select /*+predpush(t1 st2)*/" : "select") + grouped;
            assertThat(rows("show rewrite_rule")).containsExactly("rewrite_rule " + rule);
            assertThat(plan("explain (costs off) " + sql).contains("Semi join"))
                    .isEqualTo(rule.equals("predpushnormal") || rule.equals("predpushforce"));
            assertThat(rows(sql)).containsExactlyInAnyOrderElementsOf(oneToTen("%1$d %1$d %1$d %1$d %1$d %1$d"));
        }
    }

    @Test
    void gaussDbDistributionKeys() {
        table("customer(c_custkey)", "(1), (2)");
        table(
                "orders(o_orderkey, o_custkey, o_orderdate, o_shippriority)",
                "(7, 1, DATE '1995-03-01', 0), (8, 2, DATE '1995-04-01', 0)");
        table(
                "lineitem(l_orderkey, l_shipdate)",
                "(7, DATE '1995-03-20'), (7, DATE '1995-03-02'), (8, DATE '1995-04-02')");
        run("set enable_fast_query_shipping = off; set enable_stream_operator = on");
        String sql = """
        select l_orderkey, o_orderdate, o_shippriority from customer, orders, lineitem
        where c_custkey = o_custkey and l_orderkey = o_orderkey
        and o_orderdate < '1995-03-15'::date and l_shipdate > '1995-03-15'::date order by o_orderdate limit 10""";
        assertThat(rows(sql)).containsExactly("7 1995-03-01 0");
        assertThat(plan("Explain analyze " + sql)).contains("Inner join");
    }

    @Test
    void byConity() {
        table(
                "store_returns(sr_customer_sk, sr_store_sk, sr_return_amt, sr_returned_date_sk)",
                "(1, 1, 90.00, 1), (2, 1, 10.00, 1), (2, 1, 500.00, 2)");
        table("date_dim(d_date_sk, d_year)", "(1, 2000), (2, 2001)");
        table("store(s_store_sk, s_state)", "(1, 'TN')");
        table("customer(c_customer_sk, c_customer_id)", "(1, 'A'), (2, 'B')");
        table(
                "store_sales(ss_sold_date_sk, ss_item_sk, ss_cdemo_sk, ss_promo_sk, ss_quantity, ss_list_price, ss_coupon_amt, ss_sales_price)",
                "(1, 1, 1, 1, 2, 4, 0, 3), (1, 1, 1, 1, 4, 6, 2, 5), (2, 1, 1, 1, 9, 9, 9, 9)");
        table(
                "customer_demographics(cd_demo_sk, cd_gender, cd_marital_status, cd_education_status)",
                "(1, 'M', 'S', 'College')");
        table("item(i_item_sk, i_item_id)", "(1, 'I')");
        table("promotion(p_promo_sk, p_channel_email, p_channel_event)", "(1, 'Y', 'N')");
        run("set dialect_type ='ANSI'; set enable_optimizer =1");
        String nameLast = "WITH " + TOTAL_RETURN + " AS customer_total_return" + HEAVY_RETURNERS;
        String nameFirst = "WITH customer_total_return AS " + TOTAL_RETURN + HEAVY_RETURNERS;
        String averages = """
        SELECT i_item_id, avg(ss_quantity) AS agg1, avg(ss_list_price) AS agg2, avg(ss_coupon_amt) AS agg3, avg(ss_sales_price) AS agg4
        FROM store_sales, customer_demographics, date_dim, item, promotion
        WHERE (ss_sold_date_sk = d_date_sk) AND (ss_item_sk = i_item_sk) AND (ss_cdemo_sk = cd_demo_sk) AND (ss_promo_sk = p_promo_sk)
        AND (cd_gender = 'M') AND (cd_marital_status = 'S') AND (cd_education_status = 'College')
        AND ((p_channel_email = 'N') OR (p_channel_event = 'N')) AND (d_year = 2000)
        GROUP BY i_item_id ORDER BY i_item_id ASC LIMIT 100""";
        assertThat(rows(nameLast)).isEqualTo(rows(nameFirst)).containsExactly("A");
        assertThat(rows(averages)).containsExactly("I 3.0 5.0 1.0 4.0");
        for (String explain : List.of(
                "EXPLAIN " + nameLast,
                "EXPLAIN ANALYZE LOGICAL " + nameFirst,
                "EXPLAIN ANALYZE DISTRIBUTED " + averages)) {
            assertThat(plan(explain)).contains("Inner join");
        }
    }

    @Test
    void doris() {
        run(
                "CREATE TABLE part AS SELECT * FROM VALUES (1, 'Brand#11'), (2, 'Brand#12'), (3, 'Brand#32') AS v(p_partkey, p_brand)");
        table("lineitem(l_partkey, l_extendedprice, l_discount)", "(1, 100, 0.1), (2, 50, 0.0), (3, 10, 0.5)");
        String revenue = "SELECT Sum(l_extendedprice * (1 - l_discount)) AS revenue FROM lineitem, part WHERE ";
        String either = revenue + """
        (p_partkey = l_partkey AND p_brand = 'Brand#11') OR (p_partkey = l_partkey AND p_brand = 'Brand#21')
        OR (p_partkey = l_partkey AND p_brand = 'Brand#32')""";
        assertThat(rows(either))
                .isEqualTo(rows(revenue + "p_partkey = l_partkey AND p_brand in ('Brand#11', 'Brand#21', 'Brand#32')"))
                .containsExactly("95.0");
        assertThat(plan("EXPLAIN " + either))
                .containsPattern("Inner join on \\w+ = p_partkey")
                .containsPattern("Scan part .*p_brand IN \\(");

        table("item(i_item_sk, i_item_id, i_category)", "(1, 'I', 'toys'), (2, 'J', 'books')");
        table("store_sales(ss_item_sk, ss_sales_price)", "(1, 4), (1, 5), (2, 3)");
        assertThat(
                        rows(
                                "SELECT i_category,sum(ss_sales_price) FROM item JOIN store_sales ON ss_item_sk=i_item_sk GROUP BY i_category ORDER BY sum(ss_sales_price)"))
                .containsExactly("books 3", "toys 9");

        Stream.of("tableA", "a").forEach(name -> table(name + "(k1, v1, `column`)", "(1, 5, 0), (1, 6, 1), (2, 7, 2)"));
        Stream.of("tableB", "b").forEach(name -> table(name + "(k1, `column`)", "(2, 1), (2, 3)"));
        assertThat(rows("SELECT * FROM tableA WHERE k1 in (SELECT k1 FROM tableB)"))
                .isEqualTo(rows("SELECT * FROM tableA left semi join tableB on tableA.k1 = tableB.k1"))
                .containsExactly("2 7 2");
        assertThat(rows("SELECT * FROM a join b on a.k1=1")).hasSize(4);
        assertThat(rows("SELECT * FROM A, B WHERE A.column = B.column")).containsExactly("1 6 1 2 1");
        assertThat(rows("SELECT k1, sum(v1) FROM A GROUP BY k1")).containsExactlyInAnyOrder("1 11", "2 7");

        Stream.of("t1", "t2", "t3").forEach(name -> table(name + "(id, name)", "(1, 'x'), (2, 'y')"));
        assertThat(rows("Select * from t1, t2, t3 where t1.id = t3.id and t2.name = t3.name"))
                .containsExactlyInAnyOrder("1 x 1 x 1 x", "2 y 2 y 2 y");
    }
}
