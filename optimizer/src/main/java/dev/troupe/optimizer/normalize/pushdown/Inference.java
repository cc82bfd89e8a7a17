package dev.troupe.optimizer.normalize.pushdown;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.InList;
import dev.troupe.columnar.expression.IsNull;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.expression.Not;
import dev.troupe.optimizer.normalize.rewrite.Expressions;
import dev.troupe.optimizer.plan.Join;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.PlanProperties;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Infers predicates for the inputs of a join from what holds of its matching pairs: what is true of a column is true
 * of those equal to it.
 * <pre>a.k = b.k AND a.k &lt; 5  ⇒  b.k &lt; 5</pre>
 */
final class Inference {
    private final KnownPredicates known;
    private final PlanProperties properties;
    private final Map<ColumnRef, List<ColumnRef>> classes = new LinkedHashMap<>();
    private final List<Expression> restrictions = new ArrayList<>();

    Inference(List<Expression> conjuncts, Join join, KnownPredicates known, PlanProperties properties) {
        this.known = known;
        this.properties = properties;
        if (conjuncts.stream().anyMatch(KnownPredicates::equatesColumns)) {
            conjuncts.stream().filter(KnownPredicates::isSimple).forEach(this::learn);
            join.inputs().forEach(input -> known.of(input).forEach(this::learn));
        }
    }

    /**
     * New conjuncts for one input.
     *
     * @param pushed what goes to that input anyway
     * @param staying the conjuncts that stay at the join
     */
    List<Expression> about(Plan side, List<Expression> pushed, List<Expression> staying) {
        List<Expression> inferred = new ArrayList<>(Weakening.about(side, staying, properties));
        if (classes.isEmpty()) {
            return inferred;
        }
        ColumnSet columns = properties.output(side);
        List<Expression> given = Expressions.concat(pushed, known.of(side));
        for (Expression restriction : restrictions) {
            restriction.forEachColumn(column -> {
                for (ColumnRef member : columns.select(classes.getOrDefault(column, List.of()))) {
                    // What a side's own columns say about each other is inferred within it.
                    if (!columns.contains(column) && carriesOver(restriction, column)) {
                        inferred.add(restriction.substitute(Map.of(column, member)));
                    }
                }
            });
        }
        inferred.addAll(equalitiesWithin(columns, given));
        return inferred.stream()
                .distinct()
                .filter(conjunct -> !given.contains(conjunct))
                .toList();
    }

    /** Equal floating-point numbers can differ in the sign of zero, which only comparisons are sure to ignore. */
    private static boolean carriesOver(Expression restriction, ColumnRef column) {
        if (restriction instanceof Not(IsNull _)) {
            return false;
        }
        return !column.type().isFloatingPoint()
                || restriction instanceof Comparison(var _, ColumnRef _, Literal _)
                || restriction instanceof InList(ColumnRef _, var _);
    }

    /** Equates the columns of one side that are so far equal only by way of the other side. */
    private List<Expression> equalitiesWithin(ColumnSet columns, List<Expression> given) {
        Map<ColumnRef, List<ColumnRef>> linked = new HashMap<>();
        for (Expression conjunct : given) {
            if (KnownPredicates.equatesColumns(conjunct)
                    && conjunct instanceof Comparison(var _, ColumnRef left, ColumnRef right)) {
                unite(linked, left, right);
            }
        }
        List<Expression> equalities = new ArrayList<>();
        classes.forEach((column, members) -> {
            if (columns.contains(column)) {
                ColumnRef first =
                        members.stream().filter(columns::contains).findFirst().orElseThrow();
                if (unite(linked, first, column)) {
                    equalities.add(Comparison.equal(first, column));
                }
            }
        });
        return equalities;
    }

    private void learn(Expression simple) {
        if (KnownPredicates.equatesColumns(simple)
                && simple instanceof Comparison(var _, ColumnRef left, ColumnRef right)) {
            unite(classes, left, right);
        } else {
            restrictions.add(simple);
        }
    }

    /** Puts two columns in one class, whose members share one list. Returns whether they were apart. */
    private static boolean unite(Map<ColumnRef, List<ColumnRef>> classes, ColumnRef first, ColumnRef second) {
        List<ColumnRef> members = classes.computeIfAbsent(first, _ -> new ArrayList<>(List.of(first)));
        List<ColumnRef> others = classes.getOrDefault(second, List.of(second));
        if (members.getFirst().equals(others.getFirst())) {
            return false;
        }
        members.addAll(others);
        others.forEach(other -> classes.put(other, members));
        return true;
    }
}
