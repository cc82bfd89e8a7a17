package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.ColumnRef;
import java.util.List;

/** The {@code count} rows after the first {@code offset}. A count of {@code Long.MAX_VALUE} is no limit. */
public record Limit(Plan input, long count, long offset) implements Plan {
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
        return new Limit(inputs.getFirst(), count, offset);
    }
}
