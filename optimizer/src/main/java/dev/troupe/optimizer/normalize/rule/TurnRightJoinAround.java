package dev.troupe.optimizer.normalize.rule;

import dev.troupe.optimizer.normalize.rewrite.Context;
import dev.troupe.optimizer.normalize.rewrite.Rule;
import dev.troupe.optimizer.plan.Join;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.optimizer.plan.Plan;

/**
 * Leaves the memo one kind of outer join less to know.
 * <pre>RightJoin(a, b)  →  LeftJoin(b, a)</pre>
 */
public final class TurnRightJoinAround implements Rule {
    @Override
    public Plan apply(Plan plan, Context context) {
        return plan instanceof Join join && join.kind() == JoinKind.Simple.RIGHT
                ? new Join(JoinKind.Simple.LEFT, /* left= */ join.right(), /* right= */ join.left(), join.condition())
                : plan;
    }

    @Override
    public boolean isOptional() {
        return false;
    }
}
