package dev.troupe.execution.join;

import dev.troupe.columnar.evaluate.Evaluator;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.vector.LongVector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Enters matches in the {@link Marks} of their left rows, by the join's test. It belongs to one thread. */
final class MatchTest {
    private final Matcher matcher;
    private final boolean buildLeft;
    private final @Nullable Evaluator test;

    MatchTest(JoinShape shape, Matcher matcher) {
        this.matcher = matcher;
        buildLeft = shape.buildLeft();
        test = shape.test().equals(Literal.TRUE) ? null : new Evaluator(List.of(shape.test()), shape.pairColumns());
    }

    void record(Pairs matches, Marks marks) {
        int[] leftRows = buildLeft ? matches.buildRows : matches.probeRows;
        if (test == null) {
            Marks.set(marks.matched(), leftRows, matches.count);
        } else if (matches.count > 0) {
            marks.record(leftRows, matches.count, (LongVector)
                    test.evaluate(matcher.view(matches)).column(0));
        }
    }
}
