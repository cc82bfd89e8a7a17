package dev.troupe.optimizer.normalize;

import static dev.troupe.optimizer.normalize.Normalized.planOnly;
import static dev.troupe.optimizer.normalize.Normalized.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.optimizer.normalize.simplify.FactorOr;
import dev.troupe.optimizer.normalize.simplify.SimplifyConnectives;
import dev.troupe.optimizer.normalize.simplify.SimplifyNulls;
import dev.troupe.optimizer.normalize.simplify.TurnOrIntoIn;
import dev.troupe.optimizer.normalize.simplify.UnwrapCastInComparison;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimplifyTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            FoldConstants          | i > 1 + 2                                     | i > 3
            SimplifyNulls          | i + NULL > 0 OR p                             | p
            SimplifyNulls          | i <=> NULL                                    | i IS NULL
            SimplifyNulls          | i <=> 2                                       | i = 2
            SimplifyConnectives    | p AND TRUE AND (p OR FALSE)                   | p
            PushNotInwards         | NOT (i < 3 OR NOT p)                          | i >= 3 AND p
            SimplifyComparisons    | 2 < i                                         | i > 2
            SimplifyComparisons    | p = FALSE                                     | NOT p
            SimplifyComparisons    | i <= i                                        | i IS NOT NULL
            UnwrapCastInComparison | i < 2.5                                       | i <= 2
            UnwrapCastInComparison | i >= -2.5                                     | i > -3
            UnwrapCastInComparison | i = 3000000000                                | i > 2147483647
            UnwrapCastInComparison | i IN (2, 3, 3000000000)                       | i IN (2, 3)
            UnwrapCastInComparison | day < TIMESTAMP_NTZ '2020-01-01 10:00:00'     | day <= DATE '2020-01-01'
            DropWideningCasts      | CAST(i AS BIGINT) = CAST(s AS BIGINT)         | i = CAST(s AS INT)
            SimplifyInList         | i IN (2, 2, NULL)                             | i = 2
            SimplifyInList         | p OR i NOT IN (2, NULL)                       | p
            PruneBranches          | CASE WHEN 1 > 2 THEN s > 0 WHEN TRUE THEN p END | p
            PruneBranches          | coalesce(NULL, i, 0, s) > 0                   | coalesce(i, 0) > 0
            PruneBranches          | coalesce(p, FALSE)                            | p
            FactorOr               | (p AND i > 2) OR (i < 0 AND p)                | p AND (i > 2 OR i < 0)
            FactorOr               | p OR (p AND i > 2)                            | p
            TurnOrIntoIn           | i = 1 OR p OR i IN (2, 3)                     | i IN (1, 2, 3) OR p
            """)
    void simplifies(String rule, String predicate, String simpler) {
        assertThat(query("SELECT * FROM t WHERE " + predicate)
                        .filters("t", simpler)
                        .applied())
                .contains(rule);
        query("SELECT " + predicate + ", NOT (" + predicate + ") FROM t");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            FoldConstants          | CASE WHEN i = 7 THEN 1 % 0 ELSE 2 END
            SimplifyNulls          | i <=> 2
            SimplifyNulls          | i IS NULL
            SimplifyConnectives    | p AND NULL
            PushNotInwards         | NOT (i <=> s)
            SimplifyComparisons    | i = i
            SimplifyComparisons    | p <=> TRUE
            UnwrapCastInComparison | l = 9007199254740993D
            UnwrapCastInComparison | CAST(d AS INT) = 2
            UnwrapCastInComparison | CAST(i AS STRING) < '3'
            DropWideningCasts      | CAST(i AS DOUBLE) = CAST(l AS DOUBLE)
            DropWideningCasts      | i = d
            SimplifyInList         | i NOT IN (2, NULL)
            PruneBranches          | coalesce(p, FALSE)
            FactorOr               | (s > 0 AND 6 % s = 0) OR (s < 0 AND 6 % s = 0)
            TurnOrIntoIn           | i = 1 OR l = 2
            """)
    void leavesAlone(String rule, String value) {
        assertThat(query("SELECT " + value + " FROM t").applied()).doesNotContain(rule);
    }

    @Test
    void equalRandomTermsAreNotOneTerm() {
        planOnly(
                        "SELECT rand() < 0.5D AND rand() < 0.5D, rand() = 0D OR rand() = 1D, (rand() < 0.5D AND p) OR (rand() < 0.5D AND i > 0) FROM t")
                .doesNotFire(SimplifyConnectives.class)
                .doesNotFire(TurnOrIntoIn.class)
                .doesNotFire(FactorOr.class);
    }

    @Test
    void columnsWithoutNullsNeedNoTests() {
        query("SELECT * FROM n WHERE id IS NOT NULL AND coalesce(v, 5) > 0").filters("n", "v > 0");
        query("SELECT id IS NULL FROM a LEFT JOIN n ON id = k").doesNotFire(SimplifyNulls.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            i   | 2147483647L; 2147483648L; -2147483648L; -2147483649L; 2.0; 2.5; -2.5; 2147483647.5; -2147483648.5; 2.5D; DOUBLE('NaN'); DOUBLE('-Infinity')
            s   | 32767; 32768; -32768; -32769; 2.5F
            l   | 9223372036854775807BD; 9223372036854775808BD; -9223372036854775808.5; 2.5
            d   | 2.505; 2.500; 999.991; -999.991; 1000; -2.499
            f   | 0.1D; 0.5D; 1e300D; -1e300D; 1e-300D; -1e-300D; DOUBLE('NaN'); DOUBLE('Infinity')
            day | TIMESTAMP_NTZ '2020-01-01 00:00:00'; TIMESTAMP_NTZ '2020-01-01 00:00:00.000001'; TIMESTAMP_NTZ '1969-12-31 23:59:59'
            """)
    void unwrappedCastsAreExactAtTheEdges(String column, String constants) {
        for (String constant : constants.split(";", -1)) {
            String tests = Stream.of("=", "<>", "<", "<=", ">", ">=", "<=>")
                    .map(operator -> column + operator + constant)
                    .collect(Collectors.joining(", "));
            query("SELECT %s, %s IN (%s, %3$s), %2$s IN (%3$s, NULL) FROM t".formatted(tests, column, constant))
                    .fires(UnwrapCastInComparison.class);
        }
    }
}
