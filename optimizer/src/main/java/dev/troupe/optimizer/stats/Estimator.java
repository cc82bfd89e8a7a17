package dev.troupe.optimizer.stats;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.Assignment;
import dev.troupe.optimizer.plan.Frame;
import dev.troupe.optimizer.plan.WindowCall;
import dev.troupe.optimizer.plan.WindowFunction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Estimates the operators other than scans and joins from the estimates of their inputs. */
public final class Estimator {
    /** No statistics tell the lengths of arrays. */
    private static final double ELEMENTS_PER_ARRAY = 4;

    private Estimator() {}

    /** The rows of all {@code tasks} together, each of which runs the operator on a random share of the input. */
    public static Estimate of(Operator operator, List<Estimate> inputs, int tasks) {
        return switch (operator) {
            case Operator.Constants(List<ColumnRef> columns, List<List<Expression>> rows) ->
                expand(new Estimate(1, ColumnSet.EMPTY, _ -> ColumnEstimate.unknown(1), _ -> false), columns, rows);
            case Operator.Filter(Expression predicate) -> filter(inputs.getFirst(), predicate);
            case Operator.Project(List<Assignment> assignments) -> project(inputs.getFirst(), assignments);
            case Operator.Expand(List<ColumnRef> columns, List<List<Expression>> projections) ->
                expand(inputs.getFirst(), columns, projections);
            case Operator.HashAggregate aggregate -> AggregateEstimator.of(aggregate, inputs.getFirst(), tasks);
            case Operator.UnionAll(List<ColumnRef> columns, List<List<ColumnRef>> sources) ->
                union(inputs, columns, sources);
            case Operator.TopN top -> {
                double partitions = AggregateEstimator.groups(inputs.getFirst(), top.partitionBy());
                yield atMost(inputs.getFirst(), partitions * (double) top.count() * tasks);
            }
            case Operator.Explode explode -> explode(inputs.getFirst(), explode.element());
            case Operator.Window window -> window(inputs.getFirst(), window);
            case Operator.MapPartitions map -> {
                double rows = inputs.getFirst().rows();
                yield new Estimate(rows, map.result().columns(), _ -> ColumnEstimate.unknown(rows), _ -> false);
            }
            case Operator.Limit limit -> atMost(inputs.getFirst(), (double) limit.count() * tasks);
            case Operator.Sort _,
                    Operator.GroupingSets _,
                    Operator.Write _,
                    Operator.TableScan _,
                    Operator.ExchangeRead _,
                    Operator.HashJoin _ -> throw new IllegalArgumentException("Not estimated here: " + operator);
        };
    }

    /** The rows of {@code inputs}, with each of {@code columns} taken from the column of {@code sources} in its place. */
    public static Estimate union(List<Estimate> inputs, List<ColumnRef> columns, List<List<ColumnRef>> sources) {
        double rows = 0;
        for (Estimate input : inputs) {
            rows += input.rows();
        }
        Function<ColumnRef, ColumnEstimate> derivation = column -> {
            int position = columns.indexOf(column);
            List<ColumnEstimate> parts = new ArrayList<>();
            for (int i = 0; i < inputs.size(); i++) {
                parts.add(inputs.get(i).column(sources.get(i).get(position)));
            }
            return parts.size() == 1 ? parts.getFirst() : ColumnEstimate.ofAny(parts);
        };
        return new Estimate(rows, ColumnSet.of(columns), derivation, _ -> false);
    }

    /** How many different values these columns take together. */
    public static double groups(Estimate input, List<ColumnRef> keys) {
        return AggregateEstimator.groups(input, keys);
    }

    static Estimate filter(Estimate input, Expression predicate) {
        Selectivity selectivity = new Selectivity(input);
        return selectivity.filtered(predicate, selectivity.ofFilter(predicate));
    }

    private static Estimate project(Estimate input, List<Assignment> assignments) {
        Map<ColumnRef, Expression> values = new HashMap<>();
        for (Assignment assignment : assignments) {
            values.put(assignment.column(), assignment.value());
        }
        return new Estimate(
                input.rows(),
                ColumnSet.of(values.keySet()),
                column -> input.values(values.getOrDefault(column, column)),
                predicate -> input.hasCounted(predicate.substitute(values)));
    }

    private static Estimate expand(Estimate input, List<ColumnRef> columns, List<List<Expression>> projections) {
        Function<ColumnRef, ColumnEstimate> derivation = column -> {
            int position = columns.indexOf(column);
            return ColumnEstimate.ofAny(projections.stream()
                    .map(projection -> projection.get(position))
                    .distinct()
                    .map(input::values)
                    .toList());
        };
        return new Estimate(input.rows() * projections.size(), ColumnSet.of(columns), derivation, _ -> false);
    }

    /** A rank runs up to the size of a partition, and an aggregate of whole partitions has a value for each. */
    private static Estimate window(Estimate input, Operator.Window window) {
        double partitions = AggregateEstimator.groups(input, window.partitionBy());
        Map<ColumnRef, ColumnEstimate> results = new HashMap<>();
        for (WindowCall call : window.calls()) {
            results.put(
                    call.column(),
                    ColumnEstimate.unknown(
                            switch (call.function()) {
                                case WindowFunction.Rank _ -> Math.max(1, input.rows() / partitions);
                                case WindowFunction.Ntile(int buckets) -> buckets;
                                case WindowFunction.Aggregated aggregated
                                when aggregated.frame().equals(Frame.PARTITION) -> partitions;
                                case WindowFunction.Aggregated _, WindowFunction.Nth _ -> input.rows();
                            }));
        }
        return new Estimate(
                input.rows(),
                input.columns().union(ColumnSet.of(results.keySet())),
                column -> results.containsKey(column) ? results.get(column) : input.column(column),
                input::hasCounted);
    }

    private static Estimate explode(Estimate input, ColumnRef element) {
        double rows = input.rows() * ELEMENTS_PER_ARRAY;
        return new Estimate(
                rows,
                input.columns().union(element.columns()),
                column -> column.equals(element) ? ColumnEstimate.unknown(rows) : input.column(column),
                input::hasCounted);
    }

    private static Estimate atMost(Estimate input, double rows) {
        return new Selectivity(input).filtered(Literal.TRUE, Math.min(1, rows / input.rows()));
    }
}
