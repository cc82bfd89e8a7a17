package dev.troupe.benchmarks;

import dev.troupe.types.StructType;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/** A query for each way of computing a window, and for subtotals, over the TPC-H data. Each returns one row. */
record WindowQueries(double scale) implements Suite {
    private static final String BY_PART = "PARTITION BY l_partkey ORDER BY l_orderkey, l_linenumber";

    @Override
    public String name() {
        return new Tpch(scale).name();
    }

    @Override
    public Map<String, StructType> tables() {
        return new Tpch(scale).tables();
    }

    @Override
    public Stream<Object[]> rows(String table) {
        return new Tpch(scale).rows(table);
    }

    @Override
    public Map<String, String> queries() {
        Map<String, String> queries = new LinkedHashMap<>();
        queries.put("rank", total("rank() OVER (PARTITION BY l_suppkey ORDER BY l_shipdate)"));
        queries.put(
                "top-3", total("rank() OVER (PARTITION BY l_suppkey ORDER BY l_extendedprice DESC)") + " WHERE x <= 3");
        queries.put("lag", total("lag(l_quantity) OVER (" + BY_PART + ")"));
        queries.put("partition-sum", total("sum(l_quantity) OVER (PARTITION BY l_partkey)"));
        queries.put("running-sum", total("sum(l_quantity) OVER (" + BY_PART + ")"));
        queries.put(
                "range-count",
                total("count(*) OVER (PARTITION BY l_suppkey ORDER BY l_orderkey RANGE 100000 PRECEDING)"));
        queries.put(
                "sliding-max",
                total(
                        "max(l_extendedprice) OVER (PARTITION BY l_suppkey ORDER BY l_orderkey, l_linenumber ROWS 50 PRECEDING)"));
        queries.put("cube", total("sum(l_quantity)", " GROUP BY CUBE (l_returnflag, l_shipmode, l_shipinstruct)"));
        return queries;
    }

    private static String total(String value) {
        return total(value, "");
    }

    private static String total(String value, String grouping) {
        return "SELECT count(x), sum(x) FROM (SELECT " + value + " AS x FROM lineitem" + grouping + ") t";
    }
}
