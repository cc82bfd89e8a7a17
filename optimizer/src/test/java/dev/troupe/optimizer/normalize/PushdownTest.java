package dev.troupe.optimizer.normalize;

import static dev.troupe.optimizer.normalize.Normalized.planOnly;
import static dev.troupe.optimizer.normalize.Normalized.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Tentative;
import dev.troupe.optimizer.plan.Filter;
import dev.troupe.optimizer.plan.Join;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PushdownTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT * FROM a, b WHERE a.k = b.k AND x > 0 AND y < 3                           | INNER(Filter(a), Filter(b))
            SELECT * FROM (SELECT k, sum(x) s FROM a GROUP BY k) WHERE k > 1 AND s > 0       | Filter(Aggregate(Filter(a)))
            SELECT * FROM (SELECT x FROM a UNION ALL SELECT y FROM b) WHERE x > 1            | Union(Filter(a), Filter(b))
            SELECT * FROM (SELECT x + 1 AS v FROM a ORDER BY k) WHERE v > 1                  | Sort(Filter(a))
            SELECT * FROM (SELECT x FROM a ORDER BY x LIMIT 4) WHERE x > 0                   | Filter(TopN(a))
            SELECT * FROM (SELECT x FROM a LIMIT 4) WHERE x > 0                              | Filter(Limit(a))
            SELECT * FROM a LEFT JOIN b ON a.k = b.k AND x > 1 AND y > 1                     | LEFT(a, Filter(b))
            SELECT * FROM a LEFT JOIN b ON a.k = b.k WHERE x > 1 AND y IS NULL               | Filter(LEFT(Filter(a), b))
            SELECT * FROM a FULL JOIN b ON a.k = b.k AND x > 1 AND y > 1                     | FULL(a, b)
            SELECT * FROM a SEMI JOIN b ON a.k = b.k AND x > 1 AND y > 1                     | SEMI(Filter(a), Filter(b))
            SELECT * FROM a ANTI JOIN b ON a.k = b.k AND x > 1 AND y > 1                     | ANTI(a, Filter(b))
            """)
    void conjunctsGoAsLowAsTheyMay(String sql, String shape) {
        query(sql).hasShape(shape);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT * FROM a RIGHT JOIN b ON a.k = b.k                                        | LEFT(b, a)
            SELECT * FROM a LEFT JOIN b ON a.k = b.k WHERE y > 1                             | INNER(a, Filter(b))
            SELECT * FROM a LEFT JOIN b ON a.k = b.k WHERE y > 1 OR b.k > x                  | INNER(a, b)
            SELECT * FROM a LEFT JOIN b ON a.k = b.k WHERE y > 1 OR x > 1                    | Filter(LEFT(a, b))
            SELECT * FROM a LEFT JOIN b ON a.k = b.k WHERE coalesce(y, 5) > 1                | Filter(LEFT(a, b))
            SELECT * FROM a LEFT JOIN b ON a.k = b.k WHERE y <=> x                           | Filter(LEFT(a, b))
            SELECT * FROM a FULL JOIN b ON a.k = b.k WHERE y > 1                             | LEFT(Filter(b), a)
            SELECT * FROM a FULL JOIN b ON a.k = b.k WHERE x < y                             | INNER(a, b)
            SELECT * FROM a LEFT JOIN b ON a.k = b.k JOIN c ON y = z                         | INNER(INNER(a, b), c)
            SELECT * FROM a LEFT JOIN b ON a.k = b.k LEFT JOIN c ON y = z                    | LEFT(LEFT(a, b), c)
            SELECT * FROM c JOIN (SELECT y FROM a LEFT JOIN b USING (k) GROUP BY y) ON y = z | INNER(c, Aggregate(INNER(a, b)))
            SELECT * FROM c JOIN (SELECT y FROM a LEFT JOIN b USING (k) ORDER BY y LIMIT 6) ON y = z | INNER(c, TopN(LEFT(a, b)))
            """)
    void outerJoinsPadOnlyWhatCanSurvive(String sql, String shape) {
        query(sql).hasShape(shape);
    }

    @Test
    void restrictionsFollowEqualities() {
        query("SELECT * FROM a, b, c WHERE a.k = b.k AND b.k = z AND a.k IN (1, 2)")
                .filters("b", "k IN (1, 2)")
                .filters("c", "z IN (1, 2)");
        query("SELECT * FROM (SELECT k AS j FROM a WHERE k > 1) JOIN (SELECT k, count(*) FROM b GROUP BY k) ON j = k")
                .filters("a", "k > 1")
                .filters("b", "k > 1");
    }

    @Test
    void restrictionsDoNotReachThePreservedSide() {
        query("SELECT * FROM a LEFT JOIN b ON a.k = b.k WHERE a.k > 1").filters("b", "k > 1");
        query("SELECT * FROM a LEFT JOIN b ON a.k = b.k AND b.k > 1").filters("a", "TRUE");
        query("SELECT * FROM a ANTI JOIN (SELECT * FROM b WHERE k > 1) b ON a.k = b.k")
                .filters("a", "TRUE");
        query("SELECT * FROM a JOIN b ON a.k <=> b.k WHERE a.k > 1").filters("b", "TRUE");
    }

    @Test
    void anOrAcrossTablesRestrictsEach() {
        query("SELECT * FROM a, b WHERE (a.k = b.k AND x = 1 AND y = 2) OR (a.k = b.k AND x = 0 AND y > 2)")
                .filters("a", "x IN (1, 0)")
                .filters("b", "y = 2 OR y > 2");
        query("SELECT * FROM a, b WHERE (x = 1 AND y = 2) OR x = 0").filters("b", "TRUE");
    }

    @Test
    void aConjunctThatCanFailStaysBehindItsGuardsAndSendsACopyAhead() {
        Normalized normalized =
                query("SELECT * FROM a JOIN b ON a.k = b.k WHERE 6 % y = 0").hasShape("INNER(a, Filter(b))");
        List<Expression> condition =
                And.conjuncts(normalized.all(Join.class).getFirst().condition());
        assertThat(condition).extracting(Expression::canFail).containsExactly(false, true);
        assertThat(normalized.all(Filter.class).getFirst().predicate()).isEqualTo(new Tentative(condition.getLast()));

        query("SELECT k FROM a GROUP BY k HAVING count(*) > 1 AND 6 % k = 0").hasShape("Filter(Aggregate(a))");
        query("SELECT * FROM b SEMI JOIN a ON a.k = b.k WHERE 6 % y = 0").hasShape("Filter(SEMI(Filter(b), a))");
        query("SELECT * FROM b LEFT JOIN a ON a.k = b.k WHERE x > 0 OR x IS NULL AND y > 0 AND 6 % y = 0");
    }

    @Test
    void aConjunctThatCanFailMovesWhereNothingGuardsIt() {
        query("SELECT * FROM a LEFT JOIN b ON a.k = b.k WHERE x + 1 > 2").hasShape("LEFT(Filter(a), b)");
        query("SELECT k FROM a GROUP BY k HAVING k + 1 > 2 AND count(*) > 1").hasShape("Filter(Aggregate(Filter(a)))");
    }

    @Test
    void randomValuesStayWhereTheyAre() {
        planOnly("SELECT * FROM a, b WHERE rand() < 0.5 AND a.k = b.k").hasShape("Filter(INNER(a, b))");
        planOnly("SELECT * FROM (SELECT x, rand() AS r FROM a) WHERE r < 0.5 AND x > 0")
                .filters("a", "TRUE");
        planOnly("SELECT * FROM (SELECT x FROM a UNION ALL SELECT y FROM b) WHERE x < rand()")
                .hasShape("Filter(Union(a, b))");
    }
}
