package dev.troupe.optimizer.memo;

import dev.troupe.columnar.expression.Expression;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.optimizer.stats.JoinEstimate;
import java.util.List;

/** One way to compute a group: an operator over other groups. */
public record Alternative(Logical operator, List<Group> inputs) {
    public Alternative(Logical operator, Group input) {
        this(operator, List.of(input));
    }

    public static Alternative join(
            JoinKind kind, List<Operator.JoinKey> keys, Expression residual, Group left, Group right) {
        JoinEstimate estimate = new JoinEstimate(kind, keys, residual, left.estimate(), right.estimate());
        return new Alternative(new Logical.Join(kind, keys, residual, estimate), List.of(left, right));
    }

    /** The only input. */
    public Group input() {
        return inputs.getFirst();
    }
}
