package dev.troupe.optimizer.explore;

import dev.troupe.optimizer.memo.Alternative;
import dev.troupe.optimizer.memo.Group;
import dev.troupe.optimizer.memo.Memo;
import dev.troupe.optimizer.physical.Operator;

/**
 * Aggregates on each node first, so that states are exchanged in place of rows.
 *
 * <pre>Aggregate(a)  →  FinalAggregate(PartialAggregate(a))</pre>
 */
final class SplitAggregation implements Rule {
    @Override
    public void apply(Alternative alternative, Group group, Exploration exploration) {
        Memo memo = exploration.memo();
        Operator.HashAggregate aggregate = Phases.complete(alternative);
        if (memo.nodes() > 1 && aggregate != null) {
            Phases phases = Phases.of(aggregate.aggregations(), memo.ids());
            group.add(phases.merge(aggregate.keys(), phases.partial(aggregate.keys(), alternative.input(), memo)));
        }
    }
}
