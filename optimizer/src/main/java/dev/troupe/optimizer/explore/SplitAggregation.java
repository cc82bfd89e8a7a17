package dev.troupe.optimizer.explore;

import dev.troupe.columnar.aggregate.AggregateLibrary;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.optimizer.memo.Alternative;
import dev.troupe.optimizer.memo.Group;
import dev.troupe.optimizer.memo.Logical;
import dev.troupe.optimizer.memo.Memo;
import dev.troupe.optimizer.physical.Operator;
import java.util.ArrayList;
import java.util.List;

/**
 * Aggregates on each node first, so that states are exchanged in place of rows.
 *
 * <pre>Aggregate(a)  →  FinalAggregate(PartialAggregate(a))</pre>
 */
final class SplitAggregation implements Rule {
    @Override
    public void apply(Alternative alternative, Group group, Memo memo) {
        if (memo.nodes() == 1
                || !(alternative.operator() instanceof Logical.Whole(Operator.HashAggregate aggregate))
                || aggregate.phase() != Operator.Phase.COMPLETE) {
            return;
        }
        List<ColumnRef> exchanged = new ArrayList<>(aggregate.keys());
        List<Operator.PhasedAggregation> aggregations = new ArrayList<>();
        for (Operator.PhasedAggregation whole : aggregate.aggregations()) {
            List<ColumnRef> states = AggregateLibrary.stateTypes(whole.call()).stream()
                    .map(type -> memo.ids().column(whole.column().name(), type))
                    .toList();
            exchanged.addAll(states);
            aggregations.add(new Operator.PhasedAggregation(whole.column(), whole.call(), states));
        }
        Operator first =
                new Operator.HashAggregate(Operator.Phase.PARTIAL, aggregate.keys(), List.copyOf(aggregations));
        Operator second = new Operator.HashAggregate(Operator.Phase.FINAL, aggregate.keys(), List.copyOf(aggregations));
        Group partial = memo.group(new Alternative(new Logical.Partial(first), alternative.input()), exchanged);
        group.add(new Alternative(new Logical.Whole(second), partial));
    }
}
