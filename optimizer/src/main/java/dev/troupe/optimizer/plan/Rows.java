package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import java.util.List;

/** Rows of expressions, which read no column but those of an outer query. */
public record Rows(List<ColumnRef> output, List<List<Expression>> rows) implements Plan {
    @Override
    public List<Plan> inputs() {
        return List.of();
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return this;
    }
}
