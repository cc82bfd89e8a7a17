package dev.troupe.benchmarks;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One line of {@code troupe bench breadth}. In its texts, {@code $t} is the table, {@code $data} the folder above its files and {@code $out} a folder to write to.
 *
 * @param text for Troupe and Spark: SQL, or a call of one of the {@link dev.troupe.benchmarks.peer.Programs}
 * @param duckDb the same for DuckDB, or null if it has no such thing
 */
record Workload(String name, String text, @Nullable String duckDb) {
    /** The table's rows, in SQL that all engines read. It takes their number. */
    static final String ROWS = """
    SELECT id, CAST(id * 7919 %% 1000 AS INT) AS k, id * 2654435761 %% 1000003 AS u,
      concat('user-', id * 48271 %% 500009) AS s,
      concat('the quick ', id %% 97, ' fox jumps over ', id * 31 %% 1009, ' lazy dogs') AS txt,
      concat('{"a": ', id %% 100, ', "b": "x', id, '"}') AS j,
      DATE '2020-01-01' + CAST(id %% 1500 AS INT) AS d, CAST(id %% 10007 AS DOUBLE) / 7 AS x,
      CAST(id * 13 %% 100000 * 0.01 AS DECIMAL(12, 2)) AS m,
      CAST(CAST(id * 999983 AS DECIMAL(20, 0)) * 1000000.5 AS DECIMAL(30, 4)) AS w
    FROM range(%d) AS numbers(id)""";

    private static final String REPORT = "SELECT k, count(*), sum(m) FROM $t WHERE x > 100 GROUP BY k ORDER BY k";

    /** Each of these runs over a small and a large table. */
    static final List<Workload> ALL = List.of(
            of(
                    "string functions",
                    "sum(length(upper(txt)) + length(replace(txt, 'fox', 'hare')) + instr(txt, 'over') + length(lpad(substr(s, 3), 12, '*')))"),
            of("LIKE", "count(*) FILTER (WHERE txt LIKE '%fox%42_ lazy%')"),
            of(
                    "regexp functions",
                    "sum(length(regexp_extract(txt, 'over ([0-9]+)', 1)) + length(regexp_replace(s, '[0-9]+$', '#')))"),
            of("date functions", "sum(year(d) + dayofyear(d) + day(last_day(d)) + month(date_trunc('quarter', d)))"),
            of("date patterns", "max(date_format(d, 'dd/MM/yyyy'))", "max(strftime(d, '%d/%m/%Y'))"),
            of("math functions", "sum(sqrt(x) + ln(x + 1) + sin(x) + pow(x, 0.3) + round(x, 1))"),
            of(
                    "conditional functions",
                    "sum(CASE WHEN k < 300 THEN greatest(u, id) ELSE coalesce(nullif(k, 500), 0) END)"),
            of("casts and try functions", "sum(try_cast(substr(s, 6) AS INT) + length(CAST(m AS STRING)))"),
            of("hash functions", "max(md5(s)), max(sha2(s, 256))", "max(md5(s)), max(sha256(s))"),
            of("JSON functions", "max(get_json_object(j, '$.b'))", "max(json_extract_string(j, '$.b'))"),
            of(
                    "arrays and lambdas",
                    "sum(size(filter(split(txt, ' '), e -> length(e) > 3)))",
                    "sum(len(list_filter(string_split(txt, ' '), lambda e: length(e) > 3)))"),
            of("statistical aggregates", "stddev(x), corr(x, u), median(x), max_by(s, id)"),
            of("wide decimals", "sum(w + m), max(w * 3)"),
            of("count distinct", "count(DISTINCT s), count(DISTINCT u)"),
            new Workload("user's function", "SELECT max(shout(txt)) FROM $t", null),
            sql("group by strings", "SELECT count(*), max(n) FROM (SELECT s, sum(u) AS n FROM $t GROUP BY s)"),
            sql(
                    "group by many keys",
                    "SELECT count(*), max(n) FROM (SELECT count(*) AS n FROM $t GROUP BY k, d, m, txt, u % 7)"),
            sql(
                    "rollup",
                    "SELECT count(*), sum(n) FROM (SELECT sum(u) AS n FROM $t GROUP BY ROLLUP (k, year(d), d, m))"),
            sql(
                    "top rows of each group",
                    "SELECT count(*), sum(u) FROM (SELECT u, rank() OVER (PARTITION BY k ORDER BY u DESC) AS r FROM $t) WHERE r <= 3"),
            sql("full sort", "SELECT sum(n * k) FROM (SELECT k, row_number() OVER (ORDER BY s, id) AS n FROM $t)"),
            sql(
                    "windows",
                    "SELECT sum(a), sum(b) FROM (SELECT lag(u) OVER o AS a, sum(m) OVER o AS b FROM $t WINDOW o AS (PARTITION BY k ORDER BY id))"),
            sql(
                    "range join",
                    "SELECT count(*), sum(b) FROM $t JOIN range(100) AS bands(b) ON u >= b * 10000 AND u < b * 10000 + 5000"),
            sql("non-equi join", "SELECT count(*) FROM $t JOIN range(20) AS others(b) ON k + b <> u % 50"),
            new Workload(
                    "nested data",
                    "SELECT sum(e.u) FROM (SELECT explode(a) AS e FROM (SELECT collect_list(struct(u, s)) AS a FROM $t GROUP BY k))",
                    "SELECT sum(e.u) FROM (SELECT unnest(a) AS e FROM (SELECT list(struct_pack(u, s)) AS a FROM $t GROUP BY k))"),
            sql("point look-up", "SELECT s, m FROM $t WHERE id = 777"),
            new Workload(
                    "writing files",
                    "INSERT OVERWRITE TABLE $t_files SELECT id, s, d, m FROM $t",
                    "COPY (SELECT id, s, d, m FROM $t) TO $out (FORMAT parquet)"),
            new Workload(
                    "loading CSV",
                    "INSERT OVERWRITE TABLE $t_loaded SELECT * FROM $t_csv",
                    "CREATE OR REPLACE TABLE $t_loaded AS FROM $t_csv"),
            new Workload(
                    "statistics", "ANALYZE TABLE $t_loaded COMPUTE STATISTICS FOR ALL COLUMNS", "ANALYZE $t_loaded"),
            sql("eight clients", "@clients " + REPORT),
            sql("door: SQL", REPORT),
            new Workload("door: DataFrame", "@frame $t", REPORT),
            new Workload("door: JDBC", "@jdbc " + REPORT, REPORT),
            new Workload("door: command line", "@command " + REPORT.replace("$t", "orc.`$data/$t`"), REPORT),
            new Workload("door: remote session", "@remote " + REPORT, REPORT));

    static Workload sql(String name, String text) {
        return new Workload(name, text, text);
    }

    private static Workload of(String name, String aggregates) {
        return of(name, aggregates, aggregates);
    }

    private static Workload of(String name, String aggregates, String inDuckDb) {
        return new Workload(name, "SELECT " + aggregates + " FROM $t", "SELECT " + inDuckDb + " FROM $t");
    }

    /** This workload over one table. */
    Workload over(String table) {
        return new Workload(
                name + ", " + table, text.replace("$t", table), duckDb == null ? null : duckDb.replace("$t", table));
    }
}
