package dev.troupe.optimizer.memo;

import dev.troupe.optimizer.plan.SortKey;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A physical plan for a group, with the properties that it delivers.
 *
 * @param rows the group's, less those that dynamic filters from above remove
 * @param cost of all of it, in nanoseconds of one core on each node
 * @param defied how often all of it goes against a hint or a forced strategy. Fewer is better at any cost
 */
public record Choice(
        Group group,
        Step step,
        List<Choice> inputs,
        Distribution distribution,
        List<SortKey> order,
        double rows,
        double cost,
        int defied) {

    public boolean isSingle() {
        return distribution == Distribution.Simple.SINGLE;
    }

    public boolean isBetterThan(Choice other) {
        return defied == other.defied ? cost < other.cost : defied < other.defied;
    }

    /** Whether it has its distribution from the layout of a table, rather than from an exchange. */
    public boolean isInPlace() {
        return switch (step) {
            case Step.Read _ -> true;
            case Step.Exchange _ -> false;
            case Step.Reuse reuse -> reuse.producer().isInPlace();
            case Step.Run _ -> inputs.size() == 1 && inputs.getFirst().isInPlace();
            case Step.Join join ->
                switch (join.strategy()) {
                    case COLOCATE, BUCKET_SHUFFLE -> true;
                    case LOCAL, REPLICATED, BROADCAST ->
                        inputs.get(join.probe()).isInPlace();
                    case SHUFFLE -> false;
                };
        };
    }

    /** This plan and all below it, parents first. A shared relation is listed once. */
    public List<Choice> nodes() {
        List<Choice> all = new ArrayList<>(List.of(this));
        Set<Integer> shares = new HashSet<>();
        for (int i = 0; i < all.size(); i++) {
            all.addAll(all.get(i).inputs);
            if (all.get(i).step instanceof Step.Reuse(Logical.Reuse reuse, Choice producer)
                    && shares.add(reuse.share())) {
                all.add(producer);
            }
        }
        return all;
    }

    /** The same plan, for a group that has the same rows and perhaps fewer columns. */
    public Choice as(Group other) {
        return new Choice(other, step, inputs, distribution, order, rows, cost, defied);
    }
}
