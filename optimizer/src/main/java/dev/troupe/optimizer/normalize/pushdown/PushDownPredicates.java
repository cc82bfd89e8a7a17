package dev.troupe.optimizer.normalize.pushdown;

import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.optimizer.normalize.rewrite.Context;
import dev.troupe.optimizer.normalize.rewrite.Pass;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.switches.Named;
import java.util.List;

/**
 * Moves each conjunct as low as it may go. One that can fail never passes an earlier conjunct or an operator that
 * removes rows, and one that is not deterministic stays where it is. Columns of an outer query count as constants.
 * <pre>Filter(a.x &gt; 1 AND a.k = b.k, Join(a, b))  →  Join(a.k = b.k, Filter(x &gt; 1, a), b)</pre>
 */
public final class PushDownPredicates implements Pass {
    static final Named INFER = new Named.Step("InferPredicates");
    static final Named OUTER_TO_INNER = new Named.Step("TurnOuterJoinIntoInner");
    static final Named MARK_TO_SEMI = new Named.Step("TurnMarkIntoSemiJoin");

    /** The rewrites that are applied on the way. */
    public static final List<Named> STEPS = List.of(INFER, OUTER_TO_INNER, MARK_TO_SEMI);

    @Override
    public Plan apply(Plan root, Context context) {
        return new Pushdown(context.properties(), context.rewrites()).push(root, List.of(), ColumnSet.EMPTY);
    }
}
