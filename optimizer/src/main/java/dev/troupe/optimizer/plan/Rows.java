package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import java.util.List;

/** Rows of expressions, which read no column but those of an outer query. */
public record Rows(List<ColumnRef> output, List<List<Expression>> rows) implements Plan {
    public static Rows none(List<ColumnRef> output) {
        return new Rows(output, List.of());
    }

    @Override
    public List<Plan> inputs() {
        return List.of();
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return this;
    }
}
