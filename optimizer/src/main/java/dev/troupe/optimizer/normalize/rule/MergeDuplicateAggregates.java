package dev.troupe.optimizer.normalize.rule;

import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.optimizer.normalize.rewrite.Context;
import dev.troupe.optimizer.normalize.rewrite.Rule;
import dev.troupe.optimizer.plan.Aggregate;
import dev.troupe.optimizer.plan.Aggregation;
import dev.troupe.optimizer.plan.Assignment;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Project;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Computes equal aggregates once.
 * <pre>Aggregate([s := sum(x), t := sum(x)], a)  →  Project([s, t := s], Aggregate([s := sum(x)], a))</pre>
 */
public final class MergeDuplicateAggregates implements Rule {
    @Override
    public Plan apply(Plan plan, Context context) {
        if (!(plan instanceof Aggregate(Plan input, List<ColumnRef> keys, List<Aggregation> aggregations))) {
            return plan;
        }
        Map<AggregateCall, ColumnRef> first = new HashMap<>();
        List<Aggregation> kept = new ArrayList<>();
        List<Assignment> copies = new ArrayList<>();
        for (Aggregation aggregation : aggregations) {
            ColumnRef same = first.putIfAbsent(aggregation.call(), aggregation.column());
            if (same != null && aggregation.call().expressions().stream().allMatch(Expression::isDeterministic)) {
                copies.add(new Assignment(aggregation.column(), same));
            } else {
                kept.add(aggregation);
            }
        }
        return copies.isEmpty() ? plan : Project.extend(new Aggregate(input, keys, List.copyOf(kept)), copies);
    }
}
