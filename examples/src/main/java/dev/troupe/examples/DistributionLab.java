package dev.troupe.examples;

import dev.troupe.DataFrame;
import dev.troupe.Row;
import dev.troupe.Session;
import dev.troupe.Troupe;
import dev.troupe.profile.QueryProfile;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Shows what a distribution key is worth, on three nodes. It runs one query with {@code orders} distributed by customer,
 * asks for advice, follows it, and runs the query again. Its argument, if any, is the number of customers.
 */
public final class DistributionLab {
    private static final String OPEN_ORDERS = """
    SELECT l_orderkey, o_orderdate, o_shippriority
    FROM customer, orders, lineitem
    WHERE c_custkey = o_custkey AND l_orderkey = o_orderkey
      AND o_orderdate < '1995-03-15'::date AND l_shipdate > '1995-03-15'::date
    ORDER BY o_orderdate LIMIT 10""";

    /** It would like the orders by customer. */
    private static final String BEST_CUSTOMERS = """
    SELECT c_custkey, max(o_orderdate), max(o_totalprice), count(DISTINCT o_clerk) AS clerks
    FROM customer JOIN orders ON c_custkey = o_custkey
    WHERE o_orderdate >= '1998-06-01'::date
    GROUP BY c_custkey ORDER BY clerks DESC LIMIT 10""";

    /** It would like the orders by clerk, but half of them are the web shop's. */
    private static final String SAME_CLERK = """
    SELECT count(*) FROM orders x JOIN orders y ON x.o_clerk = y.o_clerk AND x.o_totalprice > y.o_totalprice""";

    private static final int RUNS = 5;

    private DistributionLab() {}

    public static void main(String[] arguments) {
        long customers = arguments.length == 0 ? 150_000 : Long.parseLong(arguments[0]);
        try (Session troupe = Troupe.builder().nodes(3).open()) {
            load(troupe, customers);
            measure(troupe, "by o_custkey");

            List<Row> advice = advise(troupe, "the query", OPEN_ORDERS);
            advice.stream()
                    .map(row -> row.<String>getAs("statement"))
                    .filter(Objects::nonNull)
                    .forEach(troupe::sql);
            measure(troupe, "as advised");

            advise(troupe, "a query that joins on a skewed column", SAME_CLERK);
            advise(troupe, "two queries that want different keys", OPEN_ORDERS, BEST_CUSTOMERS);
        }
    }

    /** Ten orders for each customer and four items for each order, which ship within four months. */
    private static void load(Session troupe, long customers) {
        troupe.sql("""
    CREATE TABLE customer DISTRIBUTE BY HASH(c_custkey) AS
    SELECT id AS c_custkey, 'Customer#' || id AS c_name FROM range(:customers)""", Map.of("customers", customers));
        troupe.sql("""
    CREATE TABLE orders DISTRIBUTE BY HASH(o_custkey) AS
    SELECT id AS o_orderkey, id * 7907 % :customers AS o_custkey,
           CAST(id * 104729 % 500000 AS DECIMAL(15, 2)) AS o_totalprice,
           date_add(DATE '1992-01-01', CAST(id * 7919 % 2405 AS INT)) AS o_orderdate,
           if(id % 2 = 0, 'Web shop', 'Clerk#' || id % 1000) AS o_clerk, 0L AS o_shippriority
    FROM range(:customers * 10)""", Map.of("customers", customers));
        troupe.sql("""
    CREATE TABLE lineitem DISTRIBUTE BY HASH(l_orderkey) AS
    SELECT o_orderkey AS l_orderkey, date_add(o_orderdate, CAST((o_orderkey + id * 31) % 121 + 1 AS INT)) AS l_shipdate
    FROM orders CROSS JOIN range(4)""");
    }

    private static void measure(Session troupe, String layout) {
        DataFrame query = troupe.sql(OPEN_ORDERS);
        query.explain();
        QueryProfile best = Stream.generate(query::profile)
                .limit(RUNS)
                .min(Comparator.comparingLong(QueryProfile::runningNanos))
                .orElseThrow();
        System.out.printf(
                "With orders %s: %d bytes moved in %d ms%n%n",
                layout, best.networkBytes(), best.runningNanos() / 1_000_000);
    }

    private static List<Row> advise(Session troupe, String what, String... queries) {
        System.out.println("Advice for " + what + ":");
        DataFrame advice = troupe.sql("ADVISE DISTRIBUTION FOR (" + String.join("), (", queries) + ")");
        advice.show(false);
        return advice.collectAsList();
    }
}
