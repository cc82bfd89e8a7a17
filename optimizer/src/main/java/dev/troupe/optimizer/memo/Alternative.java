package dev.troupe.optimizer.memo;

import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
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
        return join(kind, keys, residual, left, right, false);
    }

    /** The rows of {@code left} that match one of {@code right}. */
    public static Alternative semiJoin(List<Operator.JoinKey> keys, Group left, Group right, boolean buildsRight) {
        return join(JoinKind.Simple.SEMI, keys, Literal.TRUE, left, right, buildsRight);
    }

    private static Alternative join(
            JoinKind kind,
            List<Operator.JoinKey> keys,
            Expression residual,
            Group left,
            Group right,
            boolean buildsRight) {
        JoinEstimate estimate = new JoinEstimate(kind, keys, residual, left.estimate(), right.estimate());
        return new Alternative(new Logical.Join(kind, keys, residual, estimate, buildsRight), List.of(left, right));
    }

    /** This join with another group as its left input, which is side 0, or as its right one. */
    public Alternative withJoinInput(int side, Group input) {
        Logical.Join join = (Logical.Join) operator;
        return join(
                join.kind(),
                join.keys(),
                join.residual(),
                side == 0 ? input : inputs.getFirst(),
                side == 1 ? input : inputs.getLast(),
                join.buildsRight());
    }

    /** The only input. */
    public Group input() {
        return inputs.getFirst();
    }
}
