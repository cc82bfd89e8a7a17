package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.ColumnRef;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** A logical operator. Each column is defined by exactly one node of a plan, and no node's output lists one twice. */
public sealed interface Plan
        permits Scan,
                Rows,
                Filter,
                Project,
                Expand,
                Explode,
                Aggregate,
                Window,
                MapPartitions,
                Join,
                DependentJoin,
                Union,
                Sort,
                TopN,
                Limit,
                Share,
                SharedRead {
    List<ColumnRef> output();

    List<Plan> inputs();

    /** This operator over other inputs, given in the order of {@link #inputs}. */
    Plan withInputs(List<Plan> inputs);

    /** Applies {@code rewrite} to each input; returns this very object if none changed. */
    @SuppressWarnings("ReferenceEquality")
    default Plan mapInputs(UnaryOperator<Plan> rewrite) {
        // A loop, since a stream would take several stack frames for each level of a deep plan.
        List<Plan> after = new ArrayList<>();
        boolean changed = false;
        for (Plan input : inputs()) {
            after.add(rewrite.apply(input));
            changed |= after.getLast() != input;
        }
        return changed ? withInputs(List.copyOf(after)) : this;
    }
}
