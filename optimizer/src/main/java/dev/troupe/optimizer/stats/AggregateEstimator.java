package dev.troupe.optimizer.stats;

import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.optimizer.physical.Operator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Estimates how many groups there are, and between which values their aggregates lie. */
final class AggregateEstimator {
    /** So few are cheap to move, and not worth a look at the table's sample. */
    private static final double FEW_GROUPS = 10_000;

    private AggregateEstimator() {}

    static Estimate of(Operator.HashAggregate aggregate, Estimate input, int tasks) {
        double groups = groups(input, aggregate.keys());
        List<ColumnRef> columns = new ArrayList<>(aggregate.keys());
        Map<ColumnRef, AggregateCall> calls = new HashMap<>();
        for (Operator.PhasedAggregation aggregation : aggregate.aggregations()) {
            calls.put(aggregation.column(), aggregation.call());
            columns.add(aggregation.column());
            columns.addAll(aggregation.states());
        }
        Function<ColumnRef, ColumnEstimate> derivation = column -> {
            AggregateCall call = calls.get(column);
            if (call != null) {
                return result(call, input, groups);
            }
            return input.columns().contains(column) ? input.column(column) : ColumnEstimate.unknown(groups);
        };
        return new Estimate(
                partialGroups(input, aggregate.keys(), groups, tasks),
                ColumnSet.of(columns),
                derivation,
                input::hasCounted);
    }

    /** A group counts once for each task that has rows of it. Where those lie together in their table, that is mostly one task. */
    private static double partialGroups(Estimate input, List<ColumnRef> keys, double groups, int tasks) {
        double atRandom = tasks * ColumnEstimate.survivors(groups, input.rows(), 1.0 / tasks);
        if (tasks == 1 || keys.size() != 1 || atRandom < FEW_GROUPS) {
            return atRandom;
        }
        ColumnRef key = keys.getFirst();
        double sightings = input.column(key).sources().stream()
                .mapToDouble(source -> source.sightings(key))
                .min()
                .orElse(atRandom);
        return Math.min(atRandom, Math.max(groups, sightings));
    }

    /** The columns of one table have no more combinations than it has rows, nor than its key has values. */
    static double groups(Estimate input, List<ColumnRef> keys) {
        List<ColumnEstimate> columns = new ArrayList<>();
        for (ColumnRef key : keys) {
            columns.add(input.column(key));
        }
        Map<ColumnEstimate.Source, Double> byTable = new LinkedHashMap<>();
        double combinations = 1;
        for (ColumnEstimate column : columns) {
            double values = column.distinct() + (column.nullFraction() > 0 ? 1 : 0);
            if (column.sources().isEmpty()) {
                combinations *= values;
            } else {
                // Of the tables that a join has matched on it, the smallest is the one that it is a key of.
                byTable.merge(
                        Collections.min(column.sources(), Comparator.comparingDouble(source -> source.rows)),
                        values,
                        (one, other) -> one * other);
            }
        }
        for (Map.Entry<ColumnEstimate.Source, Double> table : byTable.entrySet()) {
            combinations *= Math.min(table.getValue(), rowsLeft(table.getKey(), columns));
        }
        return Math.min(combinations, input.rows());
    }

    private static double rowsLeft(ColumnEstimate.Source table, List<ColumnEstimate> columns) {
        double rows = Math.max(1, table.rows);
        for (ColumnEstimate column : columns) {
            if (column.isKey() && column.sources().contains(table) && column.domain() >= 0.95 * table.rows) {
                rows = Math.min(rows, column.distinct());
            }
        }
        return rows;
    }

    /** Sums and counts are taken to lie evenly between nothing and twice their mean. */
    private static ColumnEstimate result(AggregateCall call, Estimate input, double groups) {
        double size = input.rows() / groups;
        if (call.function().equals("count")) {
            return ColumnEstimate.between(Math.min(groups, 2 * size + 1), 0, 2 * size + 1);
        }
        if (call.arguments().size() != 1) {
            return ColumnEstimate.unknown(groups);
        }
        ColumnEstimate argument = input.values(call.arguments().getFirst());
        return switch (call.function()) {
            case "min", "max" -> ColumnEstimate.between(argument.distinct(), argument.low(), argument.high());
            case "avg" -> ColumnEstimate.between(groups, argument.low(), argument.high());
            case "sum" -> {
                double twiceMean = size * (argument.low() + argument.high());
                yield ColumnEstimate.between(
                        groups, Math.min(argument.low(), twiceMean), Math.max(argument.high(), twiceMean));
            }
            default -> ColumnEstimate.unknown(groups);
        };
    }
}
