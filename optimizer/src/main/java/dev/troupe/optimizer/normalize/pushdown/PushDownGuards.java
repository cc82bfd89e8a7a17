package dev.troupe.optimizer.normalize.pushdown;

import dev.troupe.columnar.expression.Expression;
import dev.troupe.optimizer.normalize.rewrite.Context;
import dev.troupe.optimizer.normalize.rewrite.Pass;
import dev.troupe.optimizer.plan.Filter;
import dev.troupe.optimizer.plan.Join;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Plans;

/**
 * Stands in for {@link PushDownPredicates} where that is turned off, and does its work only for the conditions that
 * have a computation below them that can fail. So no row that a condition rules out fails a query for want of that rule.
 * <pre>Filter(x &lt;&gt; 0, Project([r := 1 / x], a))  →  Project([r := 1 / x], Filter(x &lt;&gt; 0, a))</pre>
 */
public final class PushDownGuards implements Pass {
    @Override
    public boolean isOptional() {
        return false;
    }

    @Override
    public Plan apply(Plan plan, Context context) {
        if (!isCondition(plan)) {
            return plan.mapInputs(input -> apply(input, context));
        }
        return Plans.anyMatch(plan, PushDownGuards::computesWhatCanFail)
                ? new PushDownPredicates().apply(plan, context)
                : plan;
    }

    private static boolean isCondition(Plan plan) {
        return plan instanceof Filter || plan instanceof Join;
    }

    private static boolean computesWhatCanFail(Plan plan) {
        return !isCondition(plan) && Plans.expressions(plan).stream().anyMatch(Expression::canFail);
    }
}
