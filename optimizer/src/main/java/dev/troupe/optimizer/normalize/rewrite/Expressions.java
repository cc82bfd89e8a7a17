package dev.troupe.optimizer.normalize.rewrite;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Questions that many rewrites ask of an expression. */
public final class Expressions {
    /** Inlining stops at this many nodes, or stacked projections would grow expressions without bound. */
    private static final int LARGEST_INLINED = 100;

    private Expressions() {}

    /** Whether it may be evaluated for any row, any number of times. */
    public static boolean isSafe(Expression expression) {
        return !expression.canFail() && expression.isDeterministic();
    }

    /** Whether it costs nothing to repeat. */
    public static boolean isTrivial(Expression expression) {
        return expression instanceof ColumnRef || expression instanceof Literal;
    }

    /** Whether it is {@code =} or {@code <=>}. */
    public static boolean isEquality(Comparison comparison) {
        return comparison.operator() == Comparison.Operator.EQUAL
                || comparison.operator() == Comparison.Operator.NOT_DISTINCT;
    }

    /** The conjunct as an equality whose left operand reads only {@code side} and whose right one reads none of it. */
    public static Optional<Comparison> equalityFrom(ColumnSet side, Expression conjunct) {
        if (!(conjunct instanceof Comparison comparison && isEquality(comparison))) {
            return Optional.empty();
        }
        Comparison oriented = comparison.left().columns().intersects(side) ? comparison : comparison.flipped();
        ColumnSet first = oriented.left().columns();
        boolean separates = !first.isEmpty()
                && side.containsAll(first)
                && !oriented.right().columns().intersects(side);
        return separates ? Optional.of(oriented) : Optional.empty();
    }

    /** The expression with columns replaced by their definitions, unless that makes it too large. */
    public static Optional<Expression> inline(Expression expression, Map<ColumnRef, Expression> definitions) {
        Expression inlined = expression.substitute(definitions);
        if (expression instanceof ColumnRef) {
            return Optional.of(inlined);
        }
        int size = size(inlined);
        return size <= LARGEST_INLINED || size == size(expression) ? Optional.of(inlined) : Optional.empty();
    }

    public static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
        List<T> both = new ArrayList<>(first);
        both.addAll(second);
        return Collections.unmodifiableList(both);
    }

    private static int size(Expression expression) {
        int size = 1;
        for (Expression child : expression.children()) {
            size += size(child);
        }
        return size;
    }
}
