package dev.troupe.optimizer.normalize;

import static dev.troupe.optimizer.normalize.Normalized.planOnly;
import static dev.troupe.optimizer.normalize.Normalized.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.optimizer.normalize.rule.MergeProjections;
import dev.troupe.optimizer.normalize.rule.PullProjectionAboveJoin;
import dev.troupe.optimizer.normalize.rule.PushLimitThroughProject;
import dev.troupe.optimizer.normalize.share.ComputeTestedValuesOnce;
import dev.troupe.optimizer.plan.Project;
import dev.troupe.optimizer.plan.Share;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RulesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            RemoveEmptyInputs        | SELECT * FROM a, b WHERE 1 = 0                                           | Rows
            RemoveEmptyInputs        | SELECT count(*), max(x) FROM (SELECT * FROM a LIMIT 0)                   | Rows
            RemoveEmptyInputs        | SELECT * FROM a LEFT JOIN b ON FALSE                                     | a
            RemoveEmptyInputs        | SELECT * FROM (SELECT * FROM a WHERE NULL) FULL JOIN b ON x = y          | b
            RemoveEmptyInputs        | SELECT x FROM a WHERE FALSE UNION ALL SELECT y FROM b                    | b
            RemoveEmptyInputs        | SELECT x FROM a WHERE x NOT IN (SELECT y FROM b WHERE FALSE)             | a
            MergeProjections         | SELECT v * 2 FROM (SELECT x + 1 AS v FROM a)                             | a
            MergeLimits              | SELECT * FROM (SELECT * FROM a LIMIT 4 OFFSET 1) LIMIT 9 OFFSET 2        | Limit(a)
            MergeLimits              | SELECT * FROM (SELECT x FROM a ORDER BY x LIMIT 4) LIMIT 2 OFFSET 3      | TopN(a)
            MergeLimits              | SELECT max(x) FROM a LIMIT 1                                             | Aggregate(a)
            PushLimitThroughProject  | SELECT v + 1 FROM (SELECT x AS v FROM a ORDER BY x) LIMIT 2              | TopN(a)
            PushLimitIntoUnion       | SELECT x FROM a UNION ALL SELECT 1 LIMIT 2 OFFSET 1                      | Limit(Union(Limit(a), Rows))
            PushLimitIntoOuterJoin   | SELECT * FROM a LEFT JOIN b ON a.k = b.k LIMIT 3                         | Limit(LEFT(Limit(a), b))
            TurnLimitIntoTopN        | SELECT * FROM a ORDER BY x DESC, k LIMIT 2 OFFSET 1                      | TopN(a)
            FlattenUnions            | SELECT x FROM (SELECT * FROM a UNION ALL SELECT * FROM b) UNION ALL SELECT z FROM c | Union(a, b, c)
            SimplifyAggregateCalls   | SELECT max(DISTINCT x), count(x) FROM a                                  | Aggregate(a)
            MergeDuplicateAggregates | SELECT count(id), count(*) FROM n                                        | Aggregate(n)
            RemoveRedundantDistinct  | SELECT DISTINCT k, count(*) FROM a GROUP BY k                            | Aggregate(a)
            SimplifyJoinKind         | SELECT x, (SELECT y FROM b ORDER BY y LIMIT 1) FROM a                    | LEFT(a, TopN(b))
            PullProjectionAboveJoin  | SELECT * FROM (SELECT x + y AS v, a.k FROM a, b) JOIN c USING (k)        | INNER(INNER(a, b), c)
            SplitDistinctAggregate   | SELECT k, count(DISTINCT x), sum(DISTINCT x) FROM a GROUP BY k           | Aggregate(Aggregate(a))
            SplitDistinctAggregate   | SELECT count(DISTINCT k, x + 1) FROM a                                   | Aggregate(Aggregate(a))
            ExpandDistinctAggregates | SELECT k, count(DISTINCT x), count(DISTINCT k), sum(x + k) FROM a GROUP BY k | Aggregate(Aggregate(Expand(a)))
            ExpandDistinctAggregates | SELECT count(DISTINCT x), count(*), max(x) FROM a WHERE x > 9            | Aggregate(Aggregate(Expand(Filter(a))))
            ExpandDistinctAggregates | SELECT sum(DISTINCT 7 % x) FILTER (WHERE x <> 0), count(*) FILTER (WHERE k = 1) FROM a | Aggregate(Aggregate(Filter(Expand(a))))
            RemoveUnseenSorts        | SELECT count(*) FROM (SELECT * FROM a ORDER BY x)                        | Aggregate(a)
            RemoveUnseenSorts        | SELECT * FROM (SELECT * FROM a ORDER BY x) ORDER BY k                    | Sort(a)
            PruneColumns             | SELECT x FROM a LEFT JOIN (SELECT k, max(y) FROM b GROUP BY k) USING (k) | a
            PruneColumns             | SELECT x FROM (SELECT x, (SELECT 1 FROM c WHERE z = 0), x IN (SELECT y FROM b) FROM a) | a
            PruneColumns             | SELECT 1 FROM (SELECT max(x) FROM a)                                     | Rows
            """)
    void fires(String rule, String sql, String shape) {
        assertThat(query(sql).hasShape(shape).applied()).contains(rule);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            RemoveEmptyInputs        | SELECT * FROM a FULL JOIN b ON FALSE
            MergeProjections         | SELECT v * v FROM (SELECT x + 1 AS v FROM a)
            MergeLimits              | SELECT max(x) FROM a LIMIT 1 OFFSET 1
            PushLimitIntoUnion       | SELECT x FROM a UNION ALL SELECT y FROM b ORDER BY x LIMIT 2
            PushLimitIntoOuterJoin   | SELECT * FROM a JOIN b ON a.k = b.k LIMIT 5
            PushLimitIntoOuterJoin   | SELECT * FROM a FULL JOIN b ON a.k = b.k LIMIT 3
            TurnLimitIntoTopN        | SELECT x FROM a ORDER BY x OFFSET 2
            FlattenUnions            | (SELECT x FROM a UNION SELECT y FROM b) UNION ALL SELECT z FROM c
            SimplifyAggregateCalls   | SELECT count(x), count(DISTINCT id) FROM a, n
            MergeDuplicateAggregates | SELECT sum(x), sum(x) FILTER (WHERE k > 1), sum(DISTINCT x) FROM a
            RemoveRedundantDistinct  | SELECT DISTINCT k, count(*) FROM a GROUP BY k, x
            RemoveRedundantDistinct  | SELECT DISTINCT k FROM (SELECT DISTINCT k FROM a) JOIN b USING (k)
            SimplifyJoinKind         | SELECT x, (SELECT z FROM c WHERE z = x), x IN (SELECT id FROM n) FROM a
            PullProjectionAboveJoin  | SELECT * FROM c LEFT JOIN (SELECT 1 AS one, x FROM a, b) ON x = z
            PullProjectionAboveJoin  | SELECT * FROM (SELECT x + y AS v FROM a, b) JOIN c ON v = z
            SplitDistinctAggregate   | SELECT count(DISTINCT x), count(*) FROM a
            ExpandDistinctAggregates | SELECT count(DISTINCT x) FROM a
            RemoveUnseenSorts        | SELECT x + 1 FROM (SELECT * FROM a ORDER BY x) WHERE k > 0
            RemoveUnseenSorts        | SELECT sum(x) FROM (SELECT * FROM a ORDER BY x LIMIT 4)
            """)
    void doesNotFire(String rule, String sql) {
        assertThat(query(sql).applied()).doesNotContain(rule);
    }

    @Test
    void randomValuesAreComputedOnceAndInPlace() {
        planOnly("SELECT CASE WHEN x > 0 THEN r END FROM (SELECT x, rand() AS r FROM a) LIMIT 2")
                .doesNotFire(MergeProjections.class)
                .hasShape("Limit(a)");
        planOnly("SELECT rand() FROM a LIMIT 2").doesNotFire(PushLimitThroughProject.class);
        planOnly("SELECT * FROM (SELECT rand() AS r, x FROM a, b) JOIN c ON x = z")
                .doesNotFire(PullProjectionAboveJoin.class);
    }

    @Test
    void aTestedValueIsComputedOnceAndBehindItsGuards() {
        String values = "(SELECT k, length(string(k)) AS w FROM a)";
        assertThat(query("SELECT w FROM " + values + " WHERE string(k) <> '' AND w = 1")
                        .applied())
                .contains("ComputeTestedValuesOnce");
        planOnly(
                        "SELECT v FROM (SELECT x, int(replace(string(x), '0', 'none')) AS v FROM a) WHERE x % 10 <> 0 AND v > 1 AND 7 % v > 0")
                .hasShape("Filter(Filter(Filter(a)))");
        for (String sql : List.of(
                "SELECT k FROM %s WHERE w = 1",
                "SELECT w FROM %s WHERE k = 1 OR w = 1", "SELECT w FROM %s JOIN b USING (k) WHERE w = 1")) {
            planOnly(sql.formatted(values)).doesNotFire(ComputeTestedValuesOnce.class);
        }
    }

    @Test
    void scansReadOnlyWhatIsNeeded() {
        query("SELECT count(*) FROM a").reads("a");
        query("SELECT k FROM (SELECT k, max(x) FROM a GROUP BY k)").reads("a", "k");
        query("SELECT x FROM (SELECT * FROM a UNION ALL SELECT * FROM b)")
                .reads("a", "x")
                .reads("b", "y");
        query("SELECT x FROM (SELECT DISTINCT * FROM a)").reads("a", "k", "x");
        assertThat(query("SELECT x FROM (SELECT k, x FROM a) WHERE k > 0").all(Project.class))
                .isEmpty();
    }

    @Test
    void aShareKeepsWhatAnyOfItsReadersNeeds() {
        Normalized normalized = query("SELECT x, (SELECT max(y) FROM b WHERE b.k < z) FROM a JOIN c ON a.k = c.k");
        assertThat(normalized.all(Share.class).getFirst().columns())
                .extracting(ColumnRef::name)
                .containsExactlyInAnyOrder("x", "z");
    }

    @Test
    void aLeftJoinThatCanRepeatRowsStays() {
        query("SELECT x FROM a LEFT JOIN b USING (k)").hasShape("LEFT(a, b)");
        query("SELECT x FROM a LEFT JOIN (SELECT DISTINCT * FROM b) USING (k)").hasShape("LEFT(a, Aggregate(b))");
    }
}
