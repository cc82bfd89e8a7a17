package dev.troupe.execution.aggregate;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.stream.BatchSink;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.execution.pipeline.Context;
import dev.troupe.execution.pipeline.Input;
import dev.troupe.execution.pipeline.Job;
import dev.troupe.execution.pipeline.Route;
import dev.troupe.execution.pipeline.Siding;
import dev.troupe.execution.pipeline.Transform;
import dev.troupe.optimizer.physical.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates by several sets of keys, with a {@link HashAggregation} for each. Only the sets that lie within no other see
 * the input. The rest merge the groups of the smallest set that they lie within, as those are returned.
 */
public final class SetAggregation {
    private final Operator.GroupingSets operator;
    private final List<ColumnRef> output;
    private final Route route;
    private final Context context;

    /** One set, with the values that it gives the operator's keys, and the sets that are computed from it. */
    private record Level(List<Expression> values, List<ColumnRef> keys, List<Level> coarser) {}

    private SetAggregation(Operator.GroupingSets operator, List<ColumnRef> output, Route route, Context context) {
        this.operator = operator;
        this.output = output;
        this.route = route;
        this.context = context;
    }

    /** Sends the columns {@code output} of all groups along {@code route}. The caller frees the context's memory. */
    public static Job job(
            Operator.GroupingSets operator, Input input, List<ColumnRef> output, Route route, Context context) {
        return route.reusingWriters(shared -> {
            SetAggregation sets = new SetAggregation(operator, output, shared, context);
            Fork fork = sets.new Fork(sets.finestLevels(), Operator.Phase.COMPLETE, input.columns());
            return input.into(Route.to(fork::newWriter)).then(fork::results);
        });
    }

    private List<Level> finestLevels() {
        List<Level> finest = new ArrayList<>();
        List<Level> levels = new ArrayList<>();
        for (List<Expression> values : operator.finestFirst()) {
            Level level = new Level(values, Operator.GroupingSets.columnsOf(values), new ArrayList<>());
            levels.reversed().stream()
                    .filter(finer -> finer.keys().containsAll(level.keys()))
                    .findFirst()
                    .map(Level::coarser)
                    .orElse(finest)
                    .add(level);
            levels.add(level);
        }
        return finest;
    }

    /** Returns a level's groups while it merges them into the coarser levels, and then returns those. */
    private Job send(Level level, HashAggregation groups) {
        List<ColumnRef> offered = new ArrayList<>(level.keys());
        operator.aggregations().forEach(each -> offered.add(each.column()));
        operator.aggregations().forEach(each -> offered.addAll(each.states()));
        List<Expression> values = output.stream()
                .map(column -> operator.keys().contains(column)
                        ? level.values().get(operator.keys().indexOf(column))
                        : column)
                .toList();
        Fork fork = new Fork(level.coarser(), Operator.Phase.FINAL, offered);
        Siding siding = new Siding(Route.to(fork::newWriter));
        Route both = route.computing(values, offered)
                .after(() -> Transform.of(batch -> {
                    siding.send(batch);
                    return batch;
                }));
        return groups.send(both)
                .then(() -> new Job.Close(groups))
                .then(siding::finish)
                .then(fork::results);
    }

    /** The aggregations of some levels that have the same input. */
    private final class Fork {
        private final List<Level> levels;
        private final List<HashAggregation> aggregations;
        private volatile boolean hasInput;

        Fork(List<Level> levels, Operator.Phase phase, List<ColumnRef> input) {
            this.levels = levels;
            aggregations = levels.stream()
                    .map(level -> new HashAggregation(
                            new Layout(
                                    new Operator.HashAggregate(phase, level.keys(), operator.aggregations()),
                                    input,
                                    true),
                            context.child()))
                    .toList();
        }

        /** An aggregation never makes its writers wait. */
        BatchSink.Writer newWriter() {
            hasInput = true;
            List<BatchSink.Writer> writers =
                    aggregations.stream().map(HashAggregation::newWriter).toList();
            return new BatchSink.Writer() {
                @Override
                public @Nullable CompletionStage<?> write(Batch batch) {
                    writers.forEach(writer -> writer.write(batch));
                    return null;
                }

                @Override
                public void finish() {
                    writers.forEach(BatchSink.Writer::finish);
                }
            };
        }

        /** Without input there are no groups, not even for the empty set. */
        Job results() {
            aggregations.forEach(HashAggregation::finish);
            return new Job.Sequence(IntStream.range(0, levels.size())
                    .mapToObj(i -> Job.defer(() -> hasInput && !route.isSatisfied()
                            ? send(levels.get(i), aggregations.get(i))
                            : Job.nothing()))
                    .toList());
        }
    }
}
