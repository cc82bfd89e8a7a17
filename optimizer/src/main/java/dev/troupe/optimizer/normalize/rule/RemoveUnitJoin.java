package dev.troupe.optimizer.normalize.rule;

import dev.troupe.optimizer.normalize.rewrite.Context;
import dev.troupe.optimizer.normalize.rewrite.Rule;
import dev.troupe.optimizer.plan.Filter;
import dev.troupe.optimizer.plan.Join;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Rows;
import java.util.List;

/**
 * Removes a join with one row of no columns, which is what remains of a {@code SELECT} without {@code FROM}.
 * <pre>Join(p, a, Rows[()])  →  Filter(p, a)</pre>
 */
public final class RemoveUnitJoin implements Rule {
    @Override
    public Plan apply(Plan plan, Context context) {
        if (!(plan instanceof Join join) || join.kind() != JoinKind.Simple.INNER) {
            return plan;
        }
        if (isUnit(join.right())) {
            return Filter.of(join.left(), List.of(join.condition()));
        }
        return isUnit(join.left()) ? Filter.of(join.right(), List.of(join.condition())) : plan;
    }

    private static boolean isUnit(Plan plan) {
        return plan instanceof Rows rows
                && rows.output().isEmpty()
                && rows.rows().size() == 1;
    }
}
