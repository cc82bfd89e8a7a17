package dev.troupe.optimizer.normalize.rewrite;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.optimizer.plan.Ids;
import dev.troupe.optimizer.plan.PlanProperties;
import dev.troupe.optimizer.switches.Named;
import dev.troupe.optimizer.switches.Rewrites;
import java.util.List;

/**
 * What the rewrites of one query share.
 *
 * @param output the columns that the query returns
 */
public record Context(Ids ids, List<ColumnRef> output, PlanProperties properties, Rewrites rewrites) {

    /** Whether {@code rewrite} changed anything, which is then recorded. */
    @SuppressWarnings("ReferenceEquality")
    public boolean applied(Named rewrite, Object before, Object after) {
        if (before == after) {
            return false;
        }
        rewrites.record(rewrite);
        return true;
    }
}
