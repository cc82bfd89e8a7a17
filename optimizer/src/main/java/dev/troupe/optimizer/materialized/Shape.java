package dev.troupe.optimizer.materialized;

import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.optimizer.plan.Aggregate;
import dev.troupe.optimizer.plan.Aggregation;
import dev.troupe.optimizer.plan.Dependencies;
import dev.troupe.optimizer.plan.Query;
import dev.troupe.optimizer.plan.Scan;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A view as a block of scans, perhaps grouped. All expressions are over the columns of those scans.
 *
 * @param keys null unless the view is grouped
 * @param values what each stored column holds, by position, unless it is computed from aggregates
 * @param aggregates the stored columns that hold one aggregate each
 */
record Shape(
        List<Scan> scans,
        List<Expression> conjuncts,
        @Nullable List<Expression> keys,
        Map<Integer, Expression> values,
        Map<Integer, AggregateCall> aggregates) {
    /** Empty if the view does more than select, join and aggregate. */
    static Optional<Shape> of(Query view) {
        return Block.of(view.plan())
                .flatMap(top -> top.leaves().size() == 1
                                && top.leaves().getFirst() instanceof Aggregate aggregate
                                && top.conjuncts().isEmpty()
                        ? Block.of(aggregate.input()).flatMap(rows -> grouped(view, top, aggregate, rows))
                        : ungrouped(view, top));
    }

    /** The shape over other columns. */
    Shape over(Map<ColumnRef, ColumnRef> columns) {
        UnaryOperator<Expression> rename = expression -> expression.substitute(columns);
        Map<Integer, Expression> renamedValues = new TreeMap<>(values);
        renamedValues.replaceAll((_, value) -> rename.apply(value));
        Map<Integer, AggregateCall> renamedAggregates = new TreeMap<>(aggregates);
        renamedAggregates.replaceAll((_, call) -> call.mapExpressions(rename));
        return new Shape(
                scans,
                conjuncts.stream().map(rename).toList(),
                keys == null ? null : keys.stream().map(rename).toList(),
                renamedValues,
                renamedAggregates);
    }

    private static Optional<Shape> ungrouped(Query view, Block rows) {
        Map<Integer, Expression> values = new TreeMap<>();
        view.output().forEach(column -> values.put(values.size(), rows.expand(column)));
        return scans(rows).map(scans -> new Shape(scans, rows.conjuncts(), null, values, Map.of()));
    }

    private static Optional<Shape> grouped(Query view, Block top, Aggregate aggregate, Block rows) {
        Map<Integer, Expression> values = new TreeMap<>();
        Map<Integer, AggregateCall> aggregates = new TreeMap<>();
        for (int position = 0; position < view.output().size(); position++) {
            Expression value = top.expand(view.output().get(position));
            if (ColumnSet.of(aggregate.keys()).containsAll(value.columns())
                    && (value instanceof ColumnRef || Dependencies.isFunctionOfColumns(value))) {
                values.put(position, rows.expand(value));
            }
            for (Aggregation each : aggregate.aggregations()) {
                if (each.column().equals(value)) {
                    aggregates.put(position, each.call().mapExpressions(rows::expand));
                }
            }
        }
        List<Expression> keys = aggregate.keys().stream().map(rows::expand).toList();
        return scans(rows).map(scans -> new Shape(scans, rows.conjuncts(), keys, values, aggregates));
    }

    private static Optional<List<Scan>> scans(Block rows) {
        return rows.leaves().stream().allMatch(Scan.class::isInstance)
                ? Optional.of(rows.leaves().stream().map(Scan.class::cast).toList())
                : Optional.empty();
    }
}
