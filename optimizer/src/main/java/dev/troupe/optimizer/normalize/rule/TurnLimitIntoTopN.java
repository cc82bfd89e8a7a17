package dev.troupe.optimizer.normalize.rule;

import dev.troupe.optimizer.normalize.rewrite.Context;
import dev.troupe.optimizer.normalize.rewrite.Rule;
import dev.troupe.optimizer.plan.Limit;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Sort;
import dev.troupe.optimizer.plan.TopN;
import java.util.List;

/**
 * Keeps only the best rows instead of sorting all.
 * <pre>Limit(n, Sort(a))  →  TopN(n, a)</pre>
 */
public final class TurnLimitIntoTopN implements Rule {
    @Override
    public Plan apply(Plan plan, Context context) {
        if (plan instanceof Limit(Sort sort, long count, long offset)
                && !sort.keys().isEmpty()
                && count != Long.MAX_VALUE) {
            return new TopN(sort.input(), List.of(), sort.keys(), count, offset);
        }
        return plan;
    }
}
