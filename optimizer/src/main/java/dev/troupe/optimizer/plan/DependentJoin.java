package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import java.util.List;

/**
 * A subquery: a join whose right input is, in meaning, run for each left row. Any expression in the right input may
 * read columns of the left one, and of the left inputs of dependent joins further out.
 */
public record DependentJoin(JoinKind kind, Plan left, Plan right, Expression condition) implements Plan {
    @Override
    public List<ColumnRef> output() {
        return kind.output(left.output(), right.output());
    }

    @Override
    public List<Plan> inputs() {
        return List.of(left, right);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new DependentJoin(kind, inputs.get(0), inputs.get(1), condition);
    }
}
