package dev.troupe.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.DataFrame;
import dev.troupe.Session;
import dev.troupe.Troupe;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Parquet files go both ways between Troupe and DuckDB, which has a reader and a writer of its own. */
class ParquetTest {
    private static final int ROWS = 12_000;

    /** Each column has stretches with no NULL, some NULLs and only NULLs, and with few or many distinct values. */
    private static final List<String> COLUMNS = List.of(
            "n % 2 = 0",
            "(n % 128)::TINYINT",
            "(n % 30000)::SMALLINT",
            "(n % 2147483647)::INT",
            "n",
            "(n % 999 / 8)::FLOAT",
            "n / 3",
            "((n % 9999) * 0.01)::DECIMAL(9,2)",
            "(n // 100)::DECIMAL(18,0)",
            "n::DECIMAL(38,0) * 1234567890123456",
            "repeat('é', abs(n % 50)::INT) || n",
            "encode('b' || n % 700)",
            "DATE '1970-01-01' + (n % 500000)::INT",
            "make_timestamp(n // 1000)",
            "[n, NULL, n // 2][:abs(n % 4)]",
            "{'a': nullif(n % 3, 0), 'b': [[n::VARCHAR], NULL, []][:abs(n % 4)]}",
            "MAP {'k' || n % 5: [{'x': n}, NULL], 'z': NULL}");

    @TempDir
    static Path directory;

    private static Session troupe;
    private static Connection duckDb;

    @BeforeAll
    static void open() throws SQLException {
        troupe = Troupe.builder().open();
        duckDb = DriverManager.getConnection("jdbc:duckdb:");
    }

    @AfterAll
    static void close() throws SQLException {
        troupe.close();
        duckDb.close();
    }

    /** Troupe copies DuckDB's file twice, whole and through a filter that leaves few rows, and DuckDB compares the copies with its table. */
    @ParameterizedTest
    @CsvSource({"1, V1, snappy, zstd", "2, V2, zstd, gzip", "3, V2, brotli, lz4", "4, V1, lz4_raw, none"})
    void randomColumnsSurviveBothWays(int seed, String version, String theirCodec, String ourCodec)
            throws SQLException {
        String columns = IntStream.range(0, COLUMNS.size())
                .mapToObj(i ->
                        "CASE WHEN hash(id, %1$d, %2$d) %% 8 >= [0, 0, 1, 8][(1 + hash(id // 1900, %1$d, %2$d) %% 4)::INT] THEN %3$s END AS c%1$d"
                                .formatted(i, seed, COLUMNS.get(i)))
                .collect(Collectors.joining(", "));
        inDuckDb("""
        CREATE OR REPLACE TABLE t AS SELECT id, %s FROM (
          SELECT id, (hash(id // [1, 1, 40][(1 + id // 700 %% 3)::INT], %d)::HUGEINT - 9223372036854775808)::BIGINT >> %d AS n
          FROM range(%d) r(id))""".formatted(columns, seed, seed % 2 == 0 ? 0 : 20 * seed - 4, ROWS));
        Path theirs = directory.resolve(seed + ".parquet");
        inDuckDb("COPY t TO '%s' (PARQUET_VERSION %s, COMPRESSION %s, ROW_GROUP_SIZE %d)"
                .formatted(theirs, version, theirCodec, seed * 4096));
        for (String filter : List.of("id % 97 = 3", "true")) {
            Path ours = directory.resolve(seed + "-" + filter.length());
            troupe.read()
                    .parquet(theirs.toString())
                    .where(filter)
                    .write()
                    .option("compression", ourCodec)
                    .parquet(ours.toString());
            assertThat(inDuckDb(
                            "SELECT count(*) FROM (FROM t WHERE %s) a FULL JOIN '%s/*.parquet' b USING (id) WHERE %s"
                                    .formatted(
                                            filter,
                                            ours,
                                            IntStream.range(0, COLUMNS.size())
                                                    .mapToObj(i -> "a.c%1$d IS DISTINCT FROM b.c%1$d".formatted(i))
                                                    .collect(Collectors.joining(
                                                            " OR ", "a.id IS NULL OR b.id IS NULL OR ", "")))))
                    .isEqualTo("0");
        }
    }

    @Test
    void readsTypesThatSparkLacks() throws SQLException {
        Path file = directory.resolve("types.parquet");
        inDuckDb("""
        COPY (SELECT 255::UTINYINT a, 65535::USMALLINT b, 4294967295::UINTEGER c, 18446744073709551615::UBIGINT d,
          'f81d4fae-7dec-11d0-a765-00a0c91e6bf6'::UUID e, TIMESTAMP_MS '1969-12-31 23:59:59.999' f,
          TIMESTAMP_NS '1969-12-31 23:59:59.999999999' g, TIME '13:14:15.5' h, INTERVAL '2 days 3 seconds' i,
          INTERVAL 14 MONTHS j, 'x'::ENUM('x', 'y') k) TO '%s'""".formatted(file));
        DataFrame all = troupe.read().parquet(file.toString());
        assertThat(text(all.where("d > 9223372036854775807 AND c > 2147483647")
                        .selectExpr("concat_ws('|', a, b, c, d, e, f, g, string(h), string(i), k)")))
                .isEqualTo(
                        "255|65535|4294967295|18446744073709551615|f81d4fae-7dec-11d0-a765-00a0c91e6bf6|1969-12-31 23:59:59.999|1969-12-31 23:59:59.999999|INTERVAL '13:14:15.5' HOUR TO SECOND|INTERVAL '2 00:00:03' DAY TO SECOND|x");
        assertThatThrownBy(() -> all.select("j").collectAsList())
                .hasMessageContainingAll(file.toString(), "`j`", "months or days");
        assertThat(text(troupe.read()
                        .schema("J INTERVAL YEAR TO MONTH, a BIGINT, d DECIMAL(38,10), absent INT")
                        .parquet(file.toString())
                        .selectExpr("concat_ws('|', string(j), a, d, absent IS NULL)")))
                .isEqualTo("INTERVAL '1-2' YEAR TO MONTH|255|18446744073709551615.0000000000|true");
    }

    @Test
    void boundsDoNotHideNaN() throws SQLException {
        Path theirs = directory.resolve("nan.parquet");
        Path ours = directory.resolve("nan");
        inDuckDb("COPY (SELECT unnest(['1', 'NaN', '2']::DOUBLE[]) x) TO '%s'".formatted(theirs));
        troupe.read().parquet(theirs.toString()).write().parquet(ours.toString());
        assertThat(troupe.read()
                        .parquet(theirs.toString(), ours.toString())
                        .where("x > 5")
                        .count())
                .isEqualTo(2);
        assertThat(inDuckDb("SELECT count(*) FROM '%s/*.parquet' WHERE x > 5".formatted(ours)))
                .isEqualTo("1");
    }

    private static String text(DataFrame oneValue) {
        return oneValue.collectAsList().getFirst().getString(0);
    }

    /** The first value of the result, if there is one. */
    private static String inDuckDb(String sql) throws SQLException {
        try (Statement statement = duckDb.createStatement()) {
            if (!statement.execute(sql)) {
                return "";
            }
            try (ResultSet result = statement.getResultSet()) {
                return result.next() ? result.getString(1) : "";
            }
        }
    }
}
