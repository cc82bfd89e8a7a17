package dev.troupe.execution.join;

import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.vector.CellOrder;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Vector;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A conjunct of a join's residual that compares a value of the build side with one of the probe side.
 *
 * @param below whether it is the build side's value that must be the smaller
 */
record Inequality(Expression build, Expression probe, boolean below, boolean strict) {
    /** None, or the two by which to search the build side. They are the same if the join has only one. */
    static List<Inequality> toSearchBy(JoinShape shape) {
        ColumnSet probe = ColumnSet.of(shape.probeColumns());
        ColumnSet build = ColumnSet.of(shape.payload());
        List<Inequality> all = And.conjuncts(shape.residual()).stream()
                .flatMap(conjunct ->
                        conjunct instanceof Comparison written ? Stream.of(written, written.flipped()) : Stream.empty())
                .filter(each ->
                        each.isDeterministic() && readsOnly(each.left(), build) && readsOnly(each.right(), probe))
                .flatMap(each -> of(each).stream())
                .toList();
        return all.stream()
                .flatMap(first -> all.stream().map(second -> List.of(first, second)))
                .max(Comparator.comparingInt(pair -> pair.getFirst().narrowness(pair.getLast())))
                .orElse(List.of());
    }

    /** Whether it holds for a row of the build side's values and one of the probe side's, neither of which is NULL. */
    boolean holds(Vector builds, int buildRow, Vector probes, int probeRow) {
        return compare(builds, buildRow, probes, probeRow) < (strict ? 0 : 1);
    }

    /** Negative if the first value, as the build side's, would satisfy more probe rows than the second. */
    int compare(Vector left, int leftRow, Vector right, int rightRow) {
        int order = left instanceof LongVector first && right instanceof LongVector second
                ? Long.compare(first.values()[leftRow], second.values()[rightRow])
                : CellOrder.compare(left, leftRow, right, rightRow);
        return below ? order : -order;
    }

    /** Two that enclose one value are likely to leave the fewest pairs, and then two that point in opposite directions. */
    private int narrowness(Inequality other) {
        if (below == other.below) {
            return equals(other) ? 0 : 1;
        }
        return build.equals(other.build) || probe.equals(other.probe) ? 3 : 2;
    }

    private static boolean readsOnly(Expression value, ColumnSet side) {
        return !value.columns().isEmpty() && side.containsAll(value.columns());
    }

    private static Optional<Inequality> of(Comparison comparison) {
        Expression build = comparison.left();
        Expression probe = comparison.right();
        return switch (comparison.operator()) {
            case LESS -> Optional.of(new Inequality(build, probe, true, true));
            case LESS_OR_EQUAL -> Optional.of(new Inequality(build, probe, true, false));
            case GREATER -> Optional.of(new Inequality(build, probe, false, true));
            case GREATER_OR_EQUAL -> Optional.of(new Inequality(build, probe, false, false));
            case EQUAL, NOT_EQUAL, NOT_DISTINCT -> Optional.empty();
        };
    }
}
