package dev.troupe.optimizer.explore;

import dev.troupe.columnar.aggregate.AggregateLibrary;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.optimizer.memo.Alternative;
import dev.troupe.optimizer.memo.Group;
import dev.troupe.optimizer.memo.Logical;
import dev.troupe.optimizer.memo.Memo;
import dev.troupe.optimizer.normalize.rewrite.Expressions;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.Ids;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The two halves of an aggregation, and the columns that pass between them. */
record Phases(List<Operator.PhasedAggregation> aggregations) {

    /** Gives each aggregate columns for its state. */
    static Phases of(List<Operator.PhasedAggregation> whole, Ids ids) {
        return new Phases(whole.stream()
                .map(each -> new Operator.PhasedAggregation(
                        each.column(),
                        each.call(),
                        AggregateLibrary.stateTypes(each.call()).stream()
                                .map(type -> ids.column(each.column().name(), type))
                                .toList()))
                .toList());
    }

    /** The aggregation of an alternative that goes from rows to results; otherwise null. */
    static Operator.@Nullable HashAggregate complete(Alternative alternative) {
        return alternative.operator() instanceof Logical.Whole(Operator.HashAggregate aggregate)
                        && aggregate.phase() == Operator.Phase.COMPLETE
                ? aggregate
                : null;
    }

    List<ColumnRef> states() {
        return aggregations.stream().flatMap(each -> each.states().stream()).toList();
    }

    /** Founds the group of the first half. */
    Group partial(List<ColumnRef> keys, Group input, Memo memo) {
        Operator first = new Operator.HashAggregate(Operator.Phase.PARTIAL, keys, aggregations);
        return memo.group(new Alternative(new Logical.Partial(first), input), Expressions.concat(keys, states()));
    }

    Alternative merge(List<ColumnRef> keys, Group states) {
        return new Alternative(
                new Logical.Whole(new Operator.HashAggregate(Operator.Phase.FINAL, keys, aggregations)), states);
    }
}
