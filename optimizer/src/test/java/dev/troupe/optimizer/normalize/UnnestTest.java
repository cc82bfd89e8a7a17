package dev.troupe.optimizer.normalize;

import static dev.troupe.optimizer.normalize.Normalized.planOnly;
import static dev.troupe.optimizer.normalize.Normalized.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.optimizer.normalize.unnest.UnnestSubqueries;
import dev.troupe.optimizer.plan.Share;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnnestTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT x FROM a WHERE EXISTS (SELECT * FROM b WHERE b.k = a.k)                     | SEMI(a, b)
            SELECT x FROM a WHERE EXISTS (SELECT 1 FROM b WHERE b.k = a.k LIMIT 1)             | SEMI(a, b)
            SELECT x FROM a WHERE k IN (SELECT k FROM b WHERE y > 1)                           | SEMI(a, Filter(b))
            SELECT x FROM a WHERE k IN (SELECT y + x FROM b WHERE b.k = a.k)                   | SEMI(a, b)
            SELECT x FROM a WHERE NOT EXISTS (SELECT * FROM b WHERE b.k = a.k AND y <> x)      | ANTI(a, b)
            SELECT v FROM n WHERE v NOT IN (SELECT id FROM n)                                  | ANTI(n, n)
            SELECT v FROM n WHERE v NOT IN (SELECT k FROM b WHERE k IS NOT NULL)               | ANTI(n, Filter(b))
            SELECT v FROM n WHERE v NOT IN (SELECT k FROM b)                                   | Filter(Mark(n, b))
            SELECT x FROM a WHERE x NOT IN (SELECT id FROM n)                                  | Filter(Mark(a, n))
            SELECT x FROM a WHERE x NOT IN (SELECT y FROM b WHERE b.k = a.k)                   | Filter(Mark(a, b))
            SELECT x FROM a WHERE x = 0 OR EXISTS (SELECT * FROM b WHERE b.k = a.k)            | Filter(Mark(a, b))
            SELECT x FROM a WHERE x < (SELECT 0.5 * sum(y) FROM b WHERE b.k = a.k)             | INNER(a, Aggregate(b))
            SELECT x FROM a WHERE x < (SELECT max(y) FROM b)                                   | INNER(a, Aggregate(b))
            SELECT x, (SELECT count(*) FROM b WHERE b.k = a.k) FROM a                          | LEFT(a, Aggregate(b))
            SELECT x FROM a WHERE 0 IN (SELECT count(*) FROM b WHERE b.k = a.k)                | Filter(LEFT(a, Aggregate(b)))
            SELECT x, (SELECT count(*) FROM b WHERE b.k = a.k GROUP BY b.k) FROM a             | LEFT(a, Aggregate(b))
            SELECT x, (SELECT max(y) FROM b WHERE b.k + 1 = a.k) FROM a                        | LEFT(a, Aggregate(b))
            SELECT x, (SELECT y FROM b WHERE b.k = a.k ORDER BY y DESC LIMIT 1) FROM a         | LEFT(a, TopN(b))
            SELECT x, (SELECT v + x FROM n WHERE id = a.k) FROM a                              | Single(a, n)
            SELECT x, (SELECT x + 1) FROM a                                                    | a
            SELECT * FROM a, LATERAL (SELECT y + x FROM b WHERE b.k = a.k)                     | INNER(a, b)
            SELECT x FROM a WHERE EXISTS (SELECT * FROM b, c WHERE b.k = a.k AND c.k = a.k)    | SEMI(a, INNER(b, c))
            SELECT x FROM a WHERE EXISTS (SELECT * FROM b WHERE b.k = a.k AND EXISTS (SELECT * FROM c WHERE z = a.k)) | SEMI(a, SEMI(b, c))
            """)
    void commonSubqueriesNeedNoDomain(String sql, String shape) {
        query(sql).hasShape(shape);
    }

    @Test
    void theDomainOfACheapOuterQueryIsACopy() {
        query("SELECT x, (SELECT max(y) FROM b WHERE b.k < a.k) FROM a")
                .hasShape("LEFT(a, Aggregate(INNER(Aggregate(a), b)))");
    }

    @Test
    void aCostlyOrRandomOuterQueryIsShared() {
        query("SELECT x, (SELECT max(y) FROM b WHERE b.k < z) FROM a JOIN c ON a.k = c.k")
                .hasShape("Share(INNER(a, c), LEFT(SharedRead, Aggregate(INNER(Aggregate(SharedRead), b))))");
        assertThat(planOnly("SELECT (SELECT max(y) FROM b WHERE b.k < r) FROM (SELECT rand() AS r FROM a)")
                        .all(Share.class))
                .hasSize(1);
        assertThat(planOnly("SELECT (SELECT max(y) FROM b WHERE b.k < x) FROM (SELECT x FROM a LIMIT 2)")
                        .all(Share.class))
                .hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT count(*) FROM b WHERE b.k = a.k HAVING count(*) = 0",
                "SELECT count(*) FROM b WHERE b.k <=> a.k OR y = x",
                "SELECT count(*) FROM b WHERE x > 1",
                "SELECT sum(y * x) FROM b WHERE b.k = a.k",
                "SELECT count(DISTINCT y) FROM b WHERE b.k >= a.k GROUP BY b.k",
                "SELECT y FROM b WHERE b.k = a.k UNION SELECT z FROM c WHERE z > x UNION ALL SELECT 9",
                "SELECT y FROM b WHERE b.k > a.k ORDER BY y NULLS LAST LIMIT 2 OFFSET 1",
                "SELECT y FROM b WHERE b.k > a.k ORDER BY y OFFSET 1",
                "SELECT z FROM b LEFT JOIN c ON c.k = b.k AND z > x",
                "SELECT y FROM b RIGHT JOIN (SELECT * FROM c WHERE z <= x) c ON c.k = b.k",
                "SELECT y, z FROM (SELECT * FROM b WHERE y > x) b FULL JOIN (SELECT * FROM c WHERE c.k = a.k) c ON c.k = b.k",
                "SELECT y FROM b ANTI JOIN c ON c.k = b.k AND z <> x",
                "SELECT * FROM VALUES (x, 1), (a.k + 1, NULL)",
                "SELECT y FROM b WHERE y IN (SELECT z FROM c WHERE c.k < (SELECT count(*) FROM n WHERE v < x AND id > b.k))",
                "WITH w AS (SELECT b.k, max(y) AS m FROM b WHERE y > x GROUP BY b.k) SELECT l.m FROM w l, w r WHERE l.k <= r.k",
            })
    void correlationPassesEveryOperator(String subquery) {
        query("SELECT * FROM a, LATERAL (" + subquery + ")").fires(UnnestSubqueries.class);
        query("SELECT * FROM a LEFT JOIN LATERAL (" + subquery + ") s ON x > 0");
        query("SELECT *, EXISTS (" + subquery + ") FROM a");
    }

    /** No row of {@code a} has the key 7, for which {@code b.y} is 0. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT (SELECT max(6 % y) FROM b WHERE b.k = a.k) FROM a",
                "SELECT x FROM a WHERE EXISTS (SELECT * FROM b WHERE b.k = a.k AND 6 % y = 0)",
                "SELECT x FROM a WHERE x IN (SELECT 7 % y FROM b WHERE b.k = a.k)",
                "SELECT (SELECT 7 % y AS r FROM b WHERE b.k = a.k ORDER BY r LIMIT 1) FROM a",
                "SELECT x FROM a WHERE EXISTS (SELECT * FROM b WHERE b.k = a.k AND EXISTS (SELECT * FROM c WHERE z = 7 % y))",
                "SELECT x FROM a WHERE x <> 0 AND 1 < (SELECT count(*) FROM b WHERE y > 7 % x)",
                "SELECT id FROM n WHERE id = 2 AND EXISTS (SELECT * FROM a WHERE a.k = id AND x < (SELECT z FROM c WHERE c.k = a.k))",
            })
    void noErrorComesFromARowThatNobodyAskedAbout(String sql) {
        query(sql).fires(UnnestSubqueries.class);
    }

    @Test
    void aScalarSubqueryStillFailsOnASecondRow() {
        Normalized normalized = planOnly("SELECT x FROM a WHERE 3 = (SELECT y FROM b WHERE b.k = a.k)");
        assertThatThrownBy(() -> Interpreter.run(normalized.after()))
                .hasMessageContaining("SCALAR_SUBQUERY_TOO_MANY_ROWS");
    }

    @Test
    void aQueryWithoutSubqueriesIsLeftAlone() {
        query("SELECT x FROM a JOIN b USING (k)").doesNotFire(UnnestSubqueries.class);
    }
}
