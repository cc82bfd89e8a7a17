package dev.troupe.execution.window;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.execution.operator.WholeGroups;
import dev.troupe.execution.pipeline.Context;
import dev.troupe.execution.pipeline.Input;
import dev.troupe.execution.pipeline.Job;
import dev.troupe.execution.pipeline.Route;
import dev.troupe.execution.sort.PartitionUse;
import dev.troupe.execution.sort.SortedRows;
import dev.troupe.execution.sort.Sorting;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.WindowCall;
import dev.troupe.optimizer.plan.WindowFunction;
import java.util.Comparator;
import java.util.List;

/**
 * The window operator. Partitions that lie within one stretch of the sorted rows are computed where they are, and one that
 * goes on into the next becomes a {@link LongPartition}. The caller frees the context's memory.
 */
public final class Windowing extends PartitionUse {
    private final WindowLayout layout;
    private final Context context;

    private Windowing(WindowLayout layout, Context context) {
        this.layout = layout;
        this.context = context;
    }

    /** {@code partitioning} is that of the input, as {@link WholeGroups} finds it. */
    public static Job job(
            Operator.Window window,
            Input input,
            List<ColumnRef> partitioning,
            List<ColumnRef> output,
            Route route,
            Context context) {
        WindowLayout layout = new WindowLayout(window, output);
        Input stored = new Input(
                layout.storedColumns(),
                input.estimatedRows(),
                next -> input.into(next.computing(layout.storedValues(), input.columns())));
        return WholeGroups.job(
                stored,
                partitioning.stream()
                        .map(column ->
                                layout.partitionBy().get(window.partitionBy().indexOf(column)))
                        .toList(),
                route.computing(layout.results(), layout.offered()),
                context,
                batch -> new WindowSource(
                        layout,
                        Sorting.partitionsAtOnce(
                                layout.partitionBy(), layout.orderBy(), batch, stored.columns(), context),
                        0,
                        batch.size(),
                        Surroundings.NONE,
                        context),
                (rows, rest) -> Sorting.partitions(
                        layout.partitionBy(),
                        layout.orderBy(),
                        wantedRanks(window),
                        rows,
                        rest,
                        context,
                        new Windowing(layout, context)));
    }

    @Override
    public int bytesPerRow() {
        return layout.workBytesPerRow();
    }

    @Override
    protected Collected newCollected() {
        return new LongPartition(layout, context.child());
    }

    @Override
    protected Job sendWhole(SortedRows sorted, int from, int to, Route route) {
        return context.pump(new WindowSource(layout, sorted, from, to, Surroundings.NONE, context), route);
    }

    private static WindowFunction.Rank wantedRanks(Operator.Window window) {
        return window.calls().stream()
                .map(WindowCall::function)
                .filter(WindowFunction.Rank.class::isInstance)
                .map(WindowFunction.Rank.class::cast)
                .min(Comparator.comparingLong(WindowFunction.Rank::most))
                .orElse(new WindowFunction.Rank(WindowFunction.Numbering.ROW_NUMBER));
    }
}
