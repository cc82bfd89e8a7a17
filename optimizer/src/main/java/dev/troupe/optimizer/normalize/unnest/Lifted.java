package dev.troupe.optimizer.normalize.unnest;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.optimizer.normalize.rewrite.Expressions;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.SortKey;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A part of a subquery with its correlation lifted out: for an outer row, the part's rows are those of {@code plan}
 * for which all of {@code pending} are true.
 *
 * @param plan reads no outer column
 * @param bound whether the plan is computed for the domain, so that some outer row asks about each of its rows. Then
 *     {@code pending} is one {@code outer <=> inner} for each outer column.
 * @param order what the rows were sorted by, for a limit above
 */
record Lifted(Plan plan, List<Expression> pending, boolean bound, List<SortKey> order) {
    static Lifted uncorrelated(Plan plan) {
        return new Lifted(plan, List.of(), false, List.of());
    }

    /** A plan that has, for each outer column, a column with the domain's value. */
    static Lifted bound(Plan plan, Map<ColumnRef, ColumnRef> columns) {
        List<Expression> pending = new ArrayList<>();
        columns.forEach((outer, inner) -> pending.add(new Comparison(Comparison.Operator.NOT_DISTINCT, outer, inner)));
        return new Lifted(plan, List.copyOf(pending), true, List.of());
    }

    /** The same correlation over another plan, whose rows have no order. */
    Lifted over(Plan other) {
        return new Lifted(other, pending, bound, List.of());
    }

    Lifted orderedBy(List<SortKey> keys) {
        return new Lifted(plan, pending, bound, keys);
    }

    /** The columns of the plan that can stand for those of {@code outer}, because a pending conjunct equates them. */
    Map<ColumnRef, ColumnRef> equivalents(ColumnSet outer) {
        Map<ColumnRef, ColumnRef> equivalents = new LinkedHashMap<>();
        for (Expression conjunct : pending) {
            // An equal floating-point number is not the same one: zero has two signs.
            if (Expressions.equalityFrom(outer, conjunct).orElse(null)
                            instanceof Comparison(var _, ColumnRef column, ColumnRef inner)
                    && (bound || !column.type().isFloatingPoint())) {
                equivalents.putIfAbsent(column, inner);
            }
        }
        return equivalents;
    }

    /** The columns of the plan that are still needed: those that the pending conjuncts and the order read. */
    List<ColumnRef> carried() {
        ColumnSet sorted = ColumnSet.of(order.stream().map(SortKey::column).toList());
        return ColumnSet.of(pending).union(sorted).select(plan.output());
    }
}
