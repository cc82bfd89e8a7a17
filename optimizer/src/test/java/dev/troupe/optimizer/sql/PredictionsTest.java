package dev.troupe.optimizer.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.optimizer.sql.grammar.SqlGrammar;
import java.util.List;
import java.util.Random;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.junit.jupiter.api.Test;

class PredictionsTest {
    @Test
    void statementsOfEverNewShapesDoNotPileUp() {
        Predictions predictions = new Predictions(100);
        Random random = new Random(1);
        int most = 0;
        for (int i = 0; i < 50; i++) {
            Tokens tokens = Tokens.of("SELECT " + expression(random, 6));
            SqlGrammar parser = new SqlGrammar(new CommonTokenStream(new ListTokenSource(tokens.list())));
            predictions.lendTo(parser);
            assertThat(predictions.states()).isLessThanOrEqualTo(100);
            assertThat(parser.wholeStatement().exception).isNull();
            most = Math.max(most, predictions.states());
        }
        assertThat(most).as("the limit is reached").isGreaterThan(100);
    }

    private static String expression(Random random, int depth) {
        String shape = List.of("(%s + 1)", "f(%s)", "(SELECT %s)", "(1, %s)", "CASE WHEN a THEN %s END")
                .get(random.nextInt(5));
        return depth == 0 ? "a" : shape.formatted(expression(random, depth - 1));
    }
}
