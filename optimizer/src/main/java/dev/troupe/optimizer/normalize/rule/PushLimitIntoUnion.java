package dev.troupe.optimizer.normalize.rule;

import dev.troupe.optimizer.normalize.rewrite.Context;
import dev.troupe.optimizer.normalize.rewrite.Rule;
import dev.troupe.optimizer.plan.Cardinality;
import dev.troupe.optimizer.plan.Limit;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Union;

/**
 * Copies a limit into each branch of a union, so that no branch produces more than is needed.
 * <pre>Limit(n, Union(a, b))  →  Limit(n, Union(Limit(n, a), Limit(n, b)))</pre>
 */
public final class PushLimitIntoUnion implements Rule {
    @Override
    public Plan apply(Plan plan, Context context) {
        if (!(plan instanceof Limit(Union union, long count, long offset))) {
            return plan;
        }
        long needed = Cardinality.add(count, offset);
        return plan.mapInputs(_ -> union.mapInputs(branch ->
                context.properties().cardinality(branch).most() > needed ? new Limit(branch, needed, 0) : branch));
    }
}
