package dev.troupe.optimizer.normalize.share;

import dev.troupe.columnar.expression.Expression;
import dev.troupe.optimizer.normalize.pushdown.PushDownPredicates;
import dev.troupe.optimizer.normalize.rewrite.Context;
import dev.troupe.optimizer.normalize.rewrite.Pass;
import dev.troupe.optimizer.plan.Filter;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Plans;
import dev.troupe.optimizer.plan.Share;
import java.util.List;
import java.util.stream.Stream;

/**
 * Produces only the rows of a share that some reader wants.
 * <pre>Share(a, Filter(p, SharedRead) … Filter(q, SharedRead))  →  Share(Filter(p OR q, a), Filter(p, SharedRead) … Filter(q, SharedRead))</pre>
 */
public final class PushFiltersIntoShares implements Pass {
    private final Pass pushDown = new PushDownPredicates();

    /** After unnesting, all shares stand at the top. The inner ones go first, as their producers read the outer ones. */
    @Override
    public Plan apply(Plan root, Context context) {
        if (!(root instanceof Share share)) {
            return root;
        }
        Plan body = apply(share.body(), context);
        List<Reader> readers = Reader.of(share, body);
        Plan producer = share.producer();
        if (!readers.isEmpty()) {
            AnyOf any = Reader.wanted(share, readers);
            List<Expression> conjuncts = Stream.concat(any.byColumn().stream(), any.conjuncts().stream())
                    .distinct()
                    .toList();
            producer = conjuncts.isEmpty() ? producer : pushDown.apply(Filter.of(producer, conjuncts), context);
        }
        return Plans.reuse(share, share.withInputs(List.of(producer, body)));
    }
}
