package dev.troupe.optimizer.normalize.rule;

import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.optimizer.normalize.rewrite.Context;
import dev.troupe.optimizer.normalize.rewrite.Rule;
import dev.troupe.optimizer.plan.Filter;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.TopN;
import dev.troupe.optimizer.plan.Window;
import dev.troupe.optimizer.plan.WindowCall;
import dev.troupe.optimizer.plan.WindowFunction;
import java.util.ArrayList;
import java.util.List;

/**
 * Lets a window that only ranks keep just the best rows of each partition, where a filter wants no others.
 * <pre>
 * Filter(r &lt;= 3, Window(r := rank(), a))        →  Filter(r &lt;= 3, Window(r := rank() top 3, a))
 * Filter(r &lt;= 3, Window(r := row_number(), a))  →  Filter(r &lt;= 3, Window(r := row_number() top 3, TopN(3, a)))
 * </pre>
 * The second form is for a window with no partitions, whose input each node can then cut short.
 */
public final class TurnRankFilterIntoTopN implements Rule {
    @Override
    public Plan apply(Plan plan, Context context) {
        if (!(plan instanceof Filter(Window window, Expression predicate))
                || !window.calls().stream()
                        .allMatch(call -> call.function() instanceof WindowFunction.Rank rank
                                && rank.numbering().countsFromTheTop())) {
            return plan;
        }
        Plan input = window.input();
        List<WindowCall> calls = new ArrayList<>();
        for (WindowCall call : window.calls()) {
            WindowFunction.Rank rank = (WindowFunction.Rank) call.function();
            long most = And.conjuncts(predicate).stream()
                    .mapToLong(conjunct -> most(call.column(), conjunct))
                    .reduce(rank.most(), Math::min);
            calls.add(new WindowCall(call.column(), new WindowFunction.Rank(rank.numbering(), most)));
            if (most < rank.most()
                    && rank.numbering() == WindowFunction.Numbering.ROW_NUMBER
                    && window.partitionBy().isEmpty()
                    && !window.orderBy().isEmpty()) {
                input = new TopN(input, List.of(), window.orderBy(), most, 0);
            }
        }
        return calls.equals(window.calls())
                ? plan
                : new Filter(new Window(input, window.partitionBy(), window.orderBy(), List.copyOf(calls)), predicate);
    }

    /** A rank, of at least 1, above which the conjunct is not true. */
    private static long most(ColumnRef rank, Expression conjunct) {
        if (conjunct instanceof Comparison comparison
                && (comparison.left().equals(rank) ? comparison : comparison.flipped())
                        instanceof Comparison(var operator, ColumnRef column, Literal(Long bound, var _))
                && column.equals(rank)) {
            return Math.max(
                    1,
                    switch (operator) {
                        case LESS -> bound - 1;
                        case LESS_OR_EQUAL, EQUAL, NOT_DISTINCT -> bound;
                        case GREATER, GREATER_OR_EQUAL, NOT_EQUAL -> Long.MAX_VALUE;
                    });
        }
        return Long.MAX_VALUE;
    }
}
