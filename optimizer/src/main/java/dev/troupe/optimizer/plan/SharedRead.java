package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.ColumnRef;
import java.util.List;

/** The rows of a {@link Share} above, with a new column for each of its columns. */
public record SharedRead(int id, List<ColumnRef> output) implements Plan {
    @Override
    public List<Plan> inputs() {
        return List.of();
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return this;
    }
}
