package dev.troupe.optimizer.memo;

import dev.troupe.optimizer.plan.SortKey;
import java.util.List;

/**
 * A physical plan for a group, with the properties that it delivers.
 *
 * @param rows the group's, less those that dynamic filters from above remove
 * @param cost of all of it, in nanoseconds of one core on each node
 */
public record Choice(
        Group group,
        Step step,
        List<Choice> inputs,
        Distribution distribution,
        List<SortKey> order,
        double rows,
        double cost) {
    public boolean isSingle() {
        return distribution == Distribution.Simple.SINGLE;
    }

    /** The same plan, for a group that has the same rows and perhaps fewer columns. */
    public Choice as(Group other) {
        return new Choice(other, step, inputs, distribution, order, rows, cost);
    }
}
