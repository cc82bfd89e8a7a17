package dev.troupe.optimizer.memo;

import dev.troupe.columnar.expression.Cast;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.function.Coercion;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.Assignment;
import dev.troupe.optimizer.plan.JoinKind;
import java.util.ArrayList;
import java.util.List;

/**
 * The classes of columns that, in each row of a relation, are all NULL or all equal, and so hash alike. They may differ
 * in integer width. A class outlives an outer join, which pads all of its columns or none, and keeps the columns that
 * a projection drops, so that rows hashed on one of those are still known to be hashed on the others.
 */
public final class Equivalences {
    private final List<ColumnSet> classes = new ArrayList<>();

    private Equivalences() {}

    static Equivalences of(Alternative alternative) {
        Equivalences result = new Equivalences();
        if (alternative.operator() instanceof Logical.Whole(Operator.UnionAll _)) {
            return result;
        }
        for (Group input : alternative.inputs()) {
            result.classes.addAll(input.equivalences().classes);
        }
        if (alternative.operator() instanceof Logical.Join join && join.kind() == JoinKind.Simple.INNER) {
            for (Operator.JoinKey key : join.keys()) {
                result.equate(key.left(), key.right());
            }
        } else if (alternative.operator() instanceof Logical.Whole(Operator.Project(List<Assignment> assignments))) {
            for (Assignment assignment : assignments) {
                result.equate(assignment.column(), assignment.value());
            }
        } else if (alternative.operator() instanceof Logical.Whole(Operator.Expand expand)) {
            for (int i = 0; i < expand.columns().size(); i++) {
                int position = i;
                List<Expression> values = expand.projections().stream()
                        .map(row -> row.get(position))
                        .distinct()
                        .toList();
                if (values.size() == 1) {
                    result.equate(expand.columns().get(i), values.getFirst());
                }
            }
        }
        return result;
    }

    /** The expression without casts to wider integers, which change neither its value nor its hash. */
    public static Expression unwidened(Expression expression) {
        return expression instanceof Cast cast
                        && cast.type().isIntegral()
                        && cast.value().type().isIntegral()
                        && Coercion.alwaysFits(cast.value().type(), cast.type())
                ? unwidened(cast.value())
                : expression;
    }

    public boolean areEqual(Expression one, Expression other) {
        Expression first = unwidened(one);
        Expression second = unwidened(other);
        return first.equals(second)
                || (first instanceof ColumnRef column
                        && second instanceof ColumnRef partner
                        && classOf(column).contains(partner));
    }

    /** Empty if the column equals no other. */
    ColumnSet classOf(ColumnRef column) {
        for (ColumnSet members : classes) {
            if (members.contains(column)) {
                return members;
            }
        }
        return ColumnSet.EMPTY;
    }

    private void equate(Expression one, Expression other) {
        if (unwidened(one) instanceof ColumnRef first
                && unwidened(other) instanceof ColumnRef second
                && !first.equals(second)) {
            ColumnSet merged =
                    ColumnSet.of(List.of(first, second)).union(classOf(first)).union(classOf(second));
            classes.removeIf(merged::intersects);
            classes.add(merged);
        }
    }
}
