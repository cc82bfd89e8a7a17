package dev.troupe.optimizer.normalize.rule;

import dev.troupe.optimizer.normalize.rewrite.Context;
import dev.troupe.optimizer.normalize.rewrite.Rule;
import dev.troupe.optimizer.plan.Cardinality;
import dev.troupe.optimizer.plan.Limit;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.TopN;
import java.util.List;

/**
 * Merges a limit into the one below it, and removes one that its input cannot reach.
 * <pre>
 * Limit(3, Limit(5, a))        →  Limit(3, a)
 * Limit(3, Aggregate([], a))   →  Aggregate([], a)
 * </pre>
 */
public final class MergeLimits implements Rule {
    @Override
    public Plan apply(Plan plan, Context context) {
        if (!(plan instanceof Limit(Plan input, long count, long offset))) {
            return plan;
        }
        if (offset == 0 && context.properties().cardinality(input).most() <= count) {
            return input;
        }
        return switch (input) {
            case Limit lower ->
                new Limit(
                        lower.input(),
                        remaining(lower.count(), count, offset),
                        Cardinality.add(lower.offset(), offset));
            case TopN top
            when top.partitionBy().isEmpty() && offset < top.count() ->
                new TopN(
                        top.input(),
                        List.of(),
                        top.keys(),
                        remaining(top.count(), count, offset),
                        Cardinality.add(top.offset(), offset));
            default -> plan;
        };
    }

    private static long remaining(long available, long count, long offset) {
        return available == Long.MAX_VALUE ? count : Math.clamp(available - offset, 0, count);
    }
}
