package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import java.util.List;

/** Each input row once for each projection, as new columns. */
public record Expand(Plan input, List<ColumnRef> output, List<List<Expression>> projections) implements Plan {
    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Expand(inputs.getFirst(), output, projections);
    }
}
