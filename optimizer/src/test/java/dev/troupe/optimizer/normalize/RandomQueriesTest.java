package dev.troupe.optimizer.normalize;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.Literal;
import java.util.List;
import org.junit.jupiter.api.Test;

class RandomQueriesTest {
    private static final int QUERIES = 400;

    @Test
    void aQueryThatRunsAsWrittenGivesTheSameRowsWhenNormalized() {
        int compared = 0;
        for (int seed = 0; seed < QUERIES; seed++) {
            String sql = new RandomQueries(seed).next();
            try {
                compared += agrees(sql) ? 1 : 0;
            } catch (RuntimeException | AssertionError failure) {
                throw new AssertionError("Seed " + seed + ": " + sql, failure);
            }
        }
        assertThat(compared).isGreaterThan(QUERIES / 2);
    }

    /** False for a query that fails as written, and so may fail or not when normalized. */
    static boolean agrees(String sql) {
        Normalized normalized = Normalized.planOnly(sql);
        List<List<Literal>> expected;
        try {
            expected = Interpreter.run(normalized.before());
        } catch (TroupeException _) {
            return false;
        }
        normalized.hasRows(expected);
        return true;
    }
}
