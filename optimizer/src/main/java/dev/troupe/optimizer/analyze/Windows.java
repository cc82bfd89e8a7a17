package dev.troupe.optimizer.analyze;

import dev.troupe.Origin;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.optimizer.plan.SortKey;
import dev.troupe.optimizer.plan.WindowCall;
import dev.troupe.optimizer.plan.WindowFunction;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Over;
import dev.troupe.types.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The window functions of one clause. Each becomes a column as the clause is bound; {@link #place} then computes them
 * below the clause, with one operator for all that have the same partitions and order.
 */
final class Windows {
    /** One use of OVER, with all that its functions read. */
    final class Use {
        private final List<Bound> partitionBy;
        private final List<Bound> orderValues;
        private final List<Expr.SortKey> order;
        private final Origin origin;
        private final List<Subquery> subqueries = new ArrayList<>();
        private final List<WindowCall> calls = new ArrayList<>();

        /** Stands for the first sort key until that is a column. */
        private @Nullable ColumnRef firstKey;

        private Use(List<Bound> partitionBy, List<Bound> orderValues, List<Expr.SortKey> order, Origin origin) {
            this.partitionBy = partitionBy;
            this.orderValues = orderValues;
            this.order = order;
            this.origin = origin;
        }

        /** The value of something that a function reads. */
        Expression operand(Bound bound) {
            subqueries.addAll(bound.subqueries());
            return bound.value();
        }

        ColumnRef firstKey() {
            if (firstKey == null) {
                firstKey = analysis.columnFor(orderValues.getFirst().value(), "sort_key");
            }
            return firstKey;
        }

        ColumnRef add(WindowFunction function, String name, DataType type, boolean nullable) {
            if (calls.isEmpty()) {
                waiting.add(this);
            }
            ColumnRef column = analysis.ids().column(name, type);
            analysis.facts().setNullable(column, nullable);
            calls.add(new WindowCall(column, function));
            return column;
        }

        private Set<ColumnRef> reads(UnaryOperator<Bound> lift) {
            Stream<Bound> operands = calls.stream()
                    .flatMap(call -> call.function().expressions().stream())
                    .map(value -> new Bound(value, origin));
            return Stream.of(
                            partitionBy.stream(),
                            orderValues.stream(),
                            operands,
                            Stream.of(new Bound(Literal.TRUE, subqueries, origin)))
                    .flatMap(bounds -> bounds)
                    .flatMap(bound -> lift.apply(bound).reads().stream())
                    .collect(Collectors.toSet());
        }

        /** Equal for uses that can share an operator. */
        private List<?> layout() {
            return List.of(
                    partitionBy.stream().map(Bound::value).toList(),
                    orderValues.stream().map(Bound::value).toList(),
                    order.stream()
                            .map(key -> List.of(key.ascending(), key.nullsFirst()))
                            .toList());
        }
    }

    private final Analysis analysis;
    private final List<Use> waiting = new ArrayList<>();

    Windows(Analysis analysis) {
        this.analysis = analysis;
    }

    Use use(Over over, Binder binder, Origin origin) {
        return new Use(
                over.partitionBy().stream().map(binder::bind).toList(),
                over.orderBy().stream().map(key -> binder.bind(key.value())).toList(),
                over.orderBy(),
                origin);
    }

    boolean isEmpty() {
        return waiting.isEmpty();
    }

    Set<ColumnRef> results() {
        return waiting.stream()
                .flatMap(use -> use.calls.stream())
                .map(WindowCall::column)
                .collect(Collectors.toSet());
    }

    /** The columns that must be at hand to {@link #place} them. */
    Set<ColumnRef> reads(UnaryOperator<Bound> lift) {
        return waiting.stream().flatMap(use -> use.reads(lift).stream()).collect(Collectors.toSet());
    }

    /** Computes them all. {@code lift} moves an expression above the clause's groups, if it has any. */
    void place(PlanBuilder builder, UnaryOperator<Bound> lift) {
        while (!waiting.isEmpty()) {
            // A function in the argument of another comes first in the list.
            Set<ColumnRef> missing = results();
            List<?> layout = waiting.getFirst().layout();
            List<Use> together = waiting.stream()
                    .filter(use -> use.layout().equals(layout) && Collections.disjoint(use.reads(lift), missing))
                    .toList();
            place(together, builder, lift);
            waiting.removeAll(together);
        }
    }

    private static void place(List<Use> uses, PlanBuilder builder, UnaryOperator<Bound> lift) {
        Use first = uses.getFirst();
        List<ColumnRef> partitionBy = first.partitionBy.stream()
                .map(key -> builder.column(lift.apply(key), "partition_key"))
                .distinct()
                .toList();
        List<SortKey> orderBy = new ArrayList<>();
        for (Expr.SortKey key : first.order) {
            orderBy.add(new SortKey(
                    builder.column(lift.apply(first.orderValues.get(orderBy.size())), "sort_key"),
                    key.ascending(),
                    key.nullsFirst()));
        }
        List<WindowCall> calls = new ArrayList<>();
        for (Use use : uses) {
            builder.prepare(lift.apply(new Bound(Literal.TRUE, use.subqueries, use.origin)));
            Map<ColumnRef, ColumnRef> key = use.firstKey == null
                    ? Map.of()
                    : Map.of(use.firstKey, orderBy.getFirst().column());
            use.calls.forEach(call -> calls.add(new WindowCall(
                    call.column(),
                    call.function()
                            .mapExpressions(value -> lift.apply(new Bound(value, use.origin))
                                    .value()
                                    .substitute(key)))));
        }
        builder.window(partitionBy, List.copyOf(orderBy), List.copyOf(calls));
    }
}
