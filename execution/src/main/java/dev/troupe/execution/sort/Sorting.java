package dev.troupe.execution.sort;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.SelectedBatch;
import dev.troupe.execution.operator.Limit;
import dev.troupe.execution.pipeline.Context;
import dev.troupe.execution.pipeline.Input;
import dev.troupe.execution.pipeline.Job;
import dev.troupe.execution.pipeline.Route;
import dev.troupe.execution.rows.RowStore;
import dev.troupe.execution.rows.SliceSource;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.SortKey;
import java.util.List;
import java.util.stream.Stream;

/**
 * Sort and top-N. Both store rows, find their order, and return a lazy view of them in that order from one thread; a
 * top-N stores only its threads' {@link Contenders}. The caller frees the context's memory.
 */
public final class Sorting {
    private Sorting() {}

    public static Job sort(List<SortKey> keys, Input input, List<ColumnRef> output, Route route, Context context) {
        Ranking ranking = new Ranking(kept(output, List.of(), keys), List.of(), keys, 0, Long.MAX_VALUE);
        RowStore store = new RowStore(ranking.columns(), context);
        return input.picking(ranking.columns())
                .into(Route.to(() -> store))
                .then(() -> emit(store, ranking, route.picking(output, ranking.columns()), context));
    }

    public static Job top(Operator.TopN top, Input input, List<ColumnRef> output, Route route, Context context) {
        if (top.count() == 0) {
            return Job.nothing();
        }
        List<ColumnRef> columns = kept(output, top.partitionBy(), top.keys());
        Ranking ranking =
                new Ranking(columns, top.partitionBy(), top.keys(), top.offset(), Limit.end(top.count(), top.offset()));
        RowStore store = new RowStore(columns, context);
        return input.picking(columns)
                .into(Route.to(() -> new Contenders(ranking.fromTheTop(), store, context)))
                .then(() -> emit(store, ranking, route.picking(output, columns), context));
    }

    private static List<ColumnRef> kept(List<ColumnRef> output, List<ColumnRef> partitionBy, List<SortKey> keys) {
        return Stream.of(output.stream(), partitionBy.stream(), keys.stream().map(SortKey::column))
                .flatMap(columns -> columns)
                .distinct()
                .toList();
    }

    private static Job emit(RowStore store, Ranking ranking, Route route, Context context) {
        return store.assemble(rows -> ranking.sort(rows, context).inParallel(order -> {
            SelectedBatch view = new SelectedBatch();
            Scratch listed = new Scratch();
            SliceSource.Slicer slicer = (from, count) -> {
                int[] slice = listed.ids(count);
                System.arraycopy(order, from, slice, 0, count);
                return view.select(rows, slice, count);
            };
            return context.pump(new SliceSource(ranking.cut(rows, order), context.batchRows(), 1, () -> slicer), route);
        }));
    }
}
