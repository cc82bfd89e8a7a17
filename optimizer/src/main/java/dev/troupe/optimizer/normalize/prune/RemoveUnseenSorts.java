package dev.troupe.optimizer.normalize.prune;

import dev.troupe.optimizer.normalize.rewrite.Context;
import dev.troupe.optimizer.normalize.rewrite.Pass;
import dev.troupe.optimizer.plan.Explode;
import dev.troupe.optimizer.plan.Filter;
import dev.troupe.optimizer.plan.Limit;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Plans;
import dev.troupe.optimizer.plan.Project;
import dev.troupe.optimizer.plan.Share;
import dev.troupe.optimizer.plan.Sort;
import dev.troupe.optimizer.plan.Window;
import java.util.List;

/**
 * Removes sorts whose order reaches neither the user, nor a limit, nor a window with no keys, nor an expression that is not deterministic.
 * <pre>Aggregate(Sort(a))  →  Aggregate(a)</pre>
 */
public final class RemoveUnseenSorts implements Pass {
    @Override
    public Plan apply(Plan root, Context context) {
        return rewrite(root, true);
    }

    private static Plan rewrite(Plan plan, boolean seen) {
        if (plan instanceof Sort sort && !sort.keys().isEmpty() && !seen) {
            return rewrite(sort.input(), false);
        }
        if (plan instanceof Share share) {
            return Plans.reuse(
                    plan, share.withInputs(List.of(rewrite(share.producer(), false), rewrite(share.body(), seen))));
        }
        boolean seenBelow = switch (plan) {
            case Limit _ -> true;
            case Sort sort -> seen && sort.keys().isEmpty();
            case Project _, Filter _, Explode _ -> seen || !Plans.isDeterministic(plan);
            case Window window ->
                window.partitionBy().isEmpty() && window.orderBy().isEmpty();
            default -> false;
        };
        return plan.mapInputs(input -> rewrite(input, seenBelow));
    }
}
