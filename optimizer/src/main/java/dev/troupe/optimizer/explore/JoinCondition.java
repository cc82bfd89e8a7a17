package dev.troupe.optimizer.explore;

import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.optimizer.memo.Alternative;
import dev.troupe.optimizer.memo.Equivalences;
import dev.troupe.optimizer.memo.Group;
import dev.troupe.optimizer.memo.OperatorExpressions;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.Join;
import dev.troupe.optimizer.plan.JoinKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A join whose right input is settled, with its condition split into hash keys and the rest. */
record JoinCondition(JoinKind kind, List<Operator.JoinKey> keys, Expression residual) {
    /**
     * Keys are computed for every row of their side. So an equality that can fail is a key only if it comes first, with
     * no conjunct to guard it.
     */
    static JoinCondition of(Join join) {
        if (join.kind() == JoinKind.Simple.RIGHT) {
            throw new IllegalArgumentException("A normalized plan has no right join");
        }
        ColumnSet right = ColumnSet.of(join.right().output());
        List<Operator.JoinKey> keys = new ArrayList<>();
        List<Expression> rest = new ArrayList<>();
        for (Expression conjunct : And.conjuncts(join.condition())) {
            boolean first = keys.isEmpty() && rest.isEmpty();
            Expression early = first ? conjunct : withoutOverflow(conjunct);
            Operator.JoinKey key = first || !early.canFail() ? asKey(early) : null;
            if (key != null && separates(key, right)) {
                keys.add(key);
            } else if (key != null && separates(flipped(key), right)) {
                keys.add(flipped(key));
            } else {
                rest.add(conjunct);
            }
        }
        return new JoinCondition(join.kind(), List.copyOf(keys), And.of(rest));
    }

    /** The two sides of a deterministic equality; otherwise null. */
    static Operator.@Nullable JoinKey asKey(Expression conjunct) {
        if (conjunct instanceof Comparison(Comparison.Operator operator, Expression left, Expression right)
                && (operator == Comparison.Operator.EQUAL || operator == Comparison.Operator.NOT_DISTINCT)
                && conjunct.isDeterministic()) {
            return new Operator.JoinKey(left, right, operator == Comparison.Operator.NOT_DISTINCT);
        }
        return null;
    }

    /**
     * A sum that overflows its type equals no value of that type. So {@code a = b + 1} has a form that cannot fail and needs
     * no guard, in which such a sum is NULL. Any other predicate is returned as it is.
     */
    static Expression withoutOverflow(Expression predicate) {
        if (predicate instanceof Comparison equality && equality.operator() == Comparison.Operator.EQUAL) {
            for (Comparison turned : List.of(equality, equality.flipped())) {
                if (!turned.left().canFail() && turned.right() instanceof Call call && failsOnlyByOverflow(call)) {
                    return Comparison.equal(turned.left(), call.lenient());
                }
            }
        }
        return predicate;
    }

    private static boolean failsOnlyByOverflow(Call call) {
        return call.traits().canFail()
                && Set.of("+", "-", "*").contains(call.function())
                && call.arguments().stream().noneMatch(Expression::canFail);
    }

    static Operator.JoinKey flipped(Operator.JoinKey key) {
        return new Operator.JoinKey(/* left= */ key.right(), /* right= */ key.left(), key.nullSafe());
    }

    private static boolean separates(Operator.JoinKey key, ColumnSet right) {
        ColumnSet one = key.left().columns();
        ColumnSet other = key.right().columns();
        return !one.isEmpty() && !other.isEmpty() && !one.intersects(right) && right.containsAll(other);
    }

    List<Expression> expressions() {
        return OperatorExpressions.ofJoin(kind, keys, residual);
    }

    /** Whether the join may raise an error for some left row. */
    boolean canFail() {
        return kind instanceof JoinKind.Single || expressions().stream().anyMatch(Expression::canFail);
    }

    /** Whether it is a left join that never fails, and finds no match for a left row that is all NULL. */
    boolean isAssociative() {
        return kind == JoinKind.Simple.LEFT
                && !canFail()
                && keys.stream()
                        .anyMatch(key -> !key.nullSafe() && Equivalences.unwidened(key.left()) instanceof ColumnRef);
    }

    Alternative between(Group left, Group right) {
        return Alternative.join(kind, keys, residual, left, right);
    }
}
