package dev.troupe.optimizer.normalize.rule;

import dev.troupe.optimizer.normalize.rewrite.Context;
import dev.troupe.optimizer.normalize.rewrite.Rule;
import dev.troupe.optimizer.plan.Cardinality;
import dev.troupe.optimizer.plan.Join;
import dev.troupe.optimizer.plan.Limit;
import dev.troupe.optimizer.plan.Plan;
import java.util.List;

/**
 * Copies a limit into the side of a join of which every row comes out.
 * <pre>Limit(n, LeftJoin(a, b))  →  Limit(n, LeftJoin(Limit(n, a), b))</pre>
 */
public final class PushLimitIntoOuterJoin implements Rule {
    @Override
    public Plan apply(Plan plan, Context context) {
        if (plan instanceof Limit(Join join, long count, long offset)
                && join.kind().keepsEveryLeftRow()) {
            long needed = Cardinality.add(count, offset);
            if (context.properties().cardinality(join.left()).most() > needed) {
                return new Limit(
                        join.withInputs(List.of(new Limit(join.left(), needed, 0), join.right())), count, offset);
            }
        }
        return plan;
    }
}
