package dev.troupe.execution.partition;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.UserCall;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.execution.pipeline.Context;
import dev.troupe.execution.pipeline.Input;
import dev.troupe.execution.pipeline.Job;
import dev.troupe.execution.pipeline.Route;
import dev.troupe.execution.rows.SliceSource;
import dev.troupe.execution.sort.PartitionUse;
import dev.troupe.execution.sort.SortedRows;
import dev.troupe.execution.sort.Sorting;
import dev.troupe.execution.spill.SpillWriter;
import dev.troupe.execution.spill.SpilledRows;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.SortKey;
import dev.troupe.optimizer.plan.WindowFunction;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The operator of {@code mapPartitions}. It sorts its input by partition and place, and the user's function pulls each
 * partition's rows a batch at a time, from memory or from disk. The caller frees the context's memory.
 */
public final class PartitionMapping extends PartitionUse {
    private final UserCall call;

    /** The arguments, then the partition and the place. */
    private final List<ColumnRef> stored;

    private final Context context;

    private PartitionMapping(UserCall call, List<ColumnRef> stored, Context context) {
        this.call = call;
        this.stored = stored;
        this.context = context;
    }

    public static Job job(Operator.MapPartitions operator, Input input, Route route, Context context) {
        List<Expression> values = Stream.concat(
                        operator.call().arguments().stream(), Stream.of(operator.partition(), operator.place()))
                .toList();
        List<ColumnRef> stored = IntStream.range(0, values.size())
                .mapToObj(i -> new ColumnRef(i, "stored", values.get(i).type()))
                .toList();
        return Sorting.partitions(
                List.of(stored.get(stored.size() - 2)),
                List.of(new SortKey(stored.getLast(), true, true)),
                new WindowFunction.Rank(WindowFunction.Numbering.ROW_NUMBER),
                new Input(stored, input.estimatedRows(), next -> input.into(next.computing(values, input.columns()))),
                route,
                context,
                new PartitionMapping(operator.call(), stored, context));
    }

    @Override
    protected Job sendWhole(SortedRows sorted, int from, int to, Route route) {
        Iterator<Iterator<Batch>> partitions = IntStream.iterate(
                        from, start -> start < to, start -> sorted.nextPartition(start + 1, to))
                .mapToObj(start -> batches(sorted, start, sorted.nextPartition(start + 1, to)))
                .iterator();
        return context.pump(new ResultSource(call, partitions, context), route);
    }

    @Override
    protected Collected newCollected() {
        Context own = context.child().serial();
        SpilledRows rows = new SpilledRows(stored, own);
        SpillWriter writer = rows.newWriter(1);
        return new Collected() {
            @Override
            public void append(SortedRows sorted, int from, int to) {
                writer.append(sorted.rows(), sorted.order(), from, to);
            }

            @Override
            public Job send(Route route) {
                return Job.using(own.memory(), _ -> {
                    writer.finish();
                    Iterator<Batch> batches =
                            rows.blocks().stream().map(rows.newReader()).iterator();
                    return own.pump(new ResultSource(call, List.of(batches).iterator(), own), route);
                });
            }
        };
    }

    private Iterator<Batch> batches(SortedRows sorted, int from, int to) {
        SliceSource.Slicer slicer = sorted.newSlicer(0);
        return IntStream.iterate(from, at -> at < to, at -> at + context.batchRows())
                .mapToObj(at -> slicer.slice(at, Math.min(context.batchRows(), to - at)))
                .iterator();
    }
}
