package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.ColumnRef;
import java.util.List;

/** Orders all rows. */
public record Sort(Plan input, List<SortKey> keys) implements Plan {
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
        return new Sort(inputs.getFirst(), keys);
    }
}
