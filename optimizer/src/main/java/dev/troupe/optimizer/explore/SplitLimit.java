package dev.troupe.optimizer.explore;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.optimizer.memo.Alternative;
import dev.troupe.optimizer.memo.Group;
import dev.troupe.optimizer.memo.Logical;
import dev.troupe.optimizer.memo.Memo;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.SortKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Has each node keep only as many rows as a limit or a top-N could need of it.
 *
 * <pre>TopN(n, offset, a)  →  TopN(n, offset, PartialTopN(n + offset, a))</pre>
 */
final class SplitLimit implements Rule {
    @Override
    public void apply(Alternative alternative, Group group, Exploration exploration) {
        Memo memo = exploration.memo();
        if (memo.nodes() == 1 || !(alternative.operator() instanceof Logical.Whole(Operator whole))) {
            return;
        }
        Operator each = perNode(whole);
        if (each != null && !isSplit(alternative.input(), each)) {
            Group input = alternative.input();
            Group partial = memo.group(new Alternative(new Logical.Partial(each), input), input.columns());
            group.add(new Alternative(alternative.operator(), partial));
        }
    }

    private static @Nullable Operator perNode(Operator whole) {
        return switch (whole) {
            case Operator.Limit(long count, long offset)
            when count < Long.MAX_VALUE - offset -> new Operator.Limit(count + offset, 0);
            case Operator.TopN(List<ColumnRef> partitionBy, List<SortKey> keys, long count, long offset)
            when count < Long.MAX_VALUE - offset -> new Operator.TopN(partitionBy, keys, count + offset, 0);
            default -> null;
        };
    }

    private static boolean isSplit(Group input, Operator each) {
        return input.alternatives().getFirst().operator() instanceof Logical.Partial(Operator done)
                && done.equals(each);
    }
}
