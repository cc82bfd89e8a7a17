package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.ColumnRef;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A logical operator. Each column is defined by exactly one node of a plan, and no node's output lists one twice. */
public sealed interface Plan
        permits Scan,
                Rows,
                Filter,
                Project,
                Expand,
                Aggregate,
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
        List<Plan> before = inputs();
        List<Plan> after = before.stream().map(rewrite).toList();
        return IntStream.range(0, before.size()).allMatch(i -> before.get(i) == after.get(i))
                ? this
                : withInputs(after);
    }
}
