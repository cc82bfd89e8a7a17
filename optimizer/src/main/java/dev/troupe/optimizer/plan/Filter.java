package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import java.util.List;

/** The rows for which {@code predicate} is true. */
public record Filter(Plan input, Expression predicate) implements Plan {
    @Override
    public List<ColumnRef> output() {
        return input.output();
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Filter(inputs.getFirst(), predicate);
    }
}
