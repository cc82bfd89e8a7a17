package dev.troupe.execution.window;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.execution.pipeline.Context;
import dev.troupe.execution.pipeline.Input;
import dev.troupe.execution.pipeline.Job;
import dev.troupe.execution.pipeline.Route;
import dev.troupe.execution.sort.SortedRows;
import dev.troupe.execution.sort.Sorting;
import dev.troupe.execution.sort.Stretch;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.WindowCall;
import dev.troupe.optimizer.plan.WindowFunction;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The window operator. Partitions that lie within one stretch of the sorted rows are computed where they are, and one that
 * goes on into the next becomes a {@link LongPartition}. The caller frees the context's memory.
 */
public final class Windowing implements Sorting.Use {
    private final WindowLayout layout;
    private final Context context;

    /** The partition that the last stretch ended in. */
    private @Nullable LongPartition open;

    private Windowing(WindowLayout layout, Context context) {
        this.layout = layout;
        this.context = context;
    }

    public static Job job(Operator.Window window, Input input, List<ColumnRef> output, Route route, Context context) {
        WindowLayout layout = new WindowLayout(window, output);
        Input stored = new Input(
                layout.storedColumns(),
                input.estimatedRows(),
                next -> input.into(next.computing(layout.storedValues(), input.columns())));
        return Sorting.partitions(
                layout.partitionBy(),
                layout.orderBy(),
                wantedRanks(window),
                stored,
                route.computing(layout.results(), layout.offered()),
                context,
                new Windowing(layout, context));
    }

    @Override
    public int bytesPerRow() {
        return layout.workBytesPerRow();
    }

    @Override
    public Job send(Stretch stretch, Route route) {
        SortedRows sorted = stretch.sorted();
        int from = sorted.nextPartition(stretch.from(), stretch.to());
        int to = stretch.last() || from == stretch.to() ? stretch.to() : sorted.partitionStart(stretch.to() - 1);
        Job earlier = Job.nothing();
        if (open != null) {
            open.append(sorted, stretch.from(), from);
            if (stretch.last() || from < stretch.to()) {
                earlier = open.send(route);
                open = null;
            }
        }
        if (to < stretch.to()) {
            open = new LongPartition(layout, context.child());
            open.append(sorted, to, stretch.to());
        }
        return earlier.then(() -> from == to
                ? Job.nothing()
                : context.pump(new WindowSource(layout, sorted, from, to, Surroundings.NONE, context), route));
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
