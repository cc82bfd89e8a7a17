package dev.troupe.optimizer.normalize.dependency;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.optimizer.normalize.rewrite.Context;
import dev.troupe.optimizer.normalize.rewrite.Rule;
import dev.troupe.optimizer.plan.Aggregate;
import dev.troupe.optimizer.plan.Aggregation;
import dev.troupe.optimizer.plan.Plan;
import java.util.List;

/**
 * Removes a DISTINCT over rows that differ already.
 * <pre>Aggregate(by [k, n], Aggregate([n := count(*)] by [k], a))  →  Aggregate([n := count(*)] by [k], a)</pre>
 */
public final class RemoveRedundantDistinct implements Rule {
    @Override
    public Plan apply(Plan plan, Context context) {
        if (plan instanceof Aggregate(Plan input, List<ColumnRef> keys, List<Aggregation> aggregations)
                && aggregations.isEmpty()
                && !keys.isEmpty()
                && context.properties().isUnique(input, ColumnSet.of(keys))) {
            return input;
        }
        return plan;
    }
}
