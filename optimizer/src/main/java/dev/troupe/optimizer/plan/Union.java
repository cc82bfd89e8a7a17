package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.ColumnRef;
import java.util.List;

/** {@code UNION ALL}, as new columns. {@code sources} has, for each branch, its column behind each of them. */
public record Union(List<Plan> branches, List<ColumnRef> output, List<List<ColumnRef>> sources) implements Plan {
    @Override
    public List<Plan> inputs() {
        return branches;
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Union(inputs, output, sources);
    }
}
