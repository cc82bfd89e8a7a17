package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import java.util.List;

/** A join of two independent inputs. A cross join is an inner join on {@code TRUE}. */
public record Join(JoinKind kind, Plan left, Plan right, Expression condition) implements Plan {
    public Join withKind(JoinKind other) {
        return new Join(other, left, right, condition);
    }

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
        return new Join(kind, inputs.get(0), inputs.get(1), condition);
    }
}
