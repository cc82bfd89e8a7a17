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
import dev.troupe.optimizer.plan.WindowFunction;
import dev.troupe.optimizer.plan.WindowFunction.Numbering;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Sort and top-N. Both store rows, find their order, and return a lazy view of them in that order from one thread; a
 * top-N stores only its threads' {@link Contenders}. The caller frees the context's memory.
 */
public final class Sorting {
    private Sorting() {}

    public static Job sort(List<SortKey> keys, Input input, List<ColumnRef> output, Route route, Context context) {
        Ranking ranking =
                new Ranking(kept(output, List.of(), keys), List.of(), keys, Numbering.ROW_NUMBER, 0, Long.MAX_VALUE);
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
        Ranking ranking = new Ranking(
                columns,
                top.partitionBy(),
                top.keys(),
                Numbering.ROW_NUMBER,
                top.offset(),
                Limit.end(top.count(), top.offset()));
        RowStore store = new RowStore(columns, context);
        return input.picking(columns)
                .into(Route.to(() -> new Contenders(ranking.fromTheTop(), store, context)))
                .then(() -> emit(store, ranking, route.picking(output, columns), context));
    }

    /** Sorts all of the input's columns by partition and keys. It may leave out rows that rank below what is {@code wanted}. */
    public static Job partitions(
            List<ColumnRef> partitionBy,
            List<SortKey> keys,
            WindowFunction.Rank wanted,
            Input input,
            Context context,
            Function<SortedRows, Job> next) {
        Ranking ranking = new Ranking(input.columns(), partitionBy, keys, wanted.numbering(), 0, wanted.most());
        RowStore store = new RowStore(input.columns(), context);
        return input.into(Route.to(() -> wanted.isLimited() ? new Contenders(ranking, store, context) : store))
                .then(() -> order(store, ranking, true, context, next));
    }

    private static Job order(
            RowStore store, Ranking ranking, boolean findTies, Context context, Function<SortedRows, Job> next) {
        return store.assemble(rows -> {
            RadixSort sort = ranking.sort(rows, findTies, context);
            return sort.inParallel(order -> next.apply(ranking.sorted(rows, order, sort)));
        });
    }

    private static List<ColumnRef> kept(List<ColumnRef> output, List<ColumnRef> partitionBy, List<SortKey> keys) {
        return Stream.of(output.stream(), partitionBy.stream(), keys.stream().map(SortKey::column))
                .flatMap(columns -> columns)
                .distinct()
                .toList();
    }

    private static Job emit(RowStore store, Ranking ranking, Route route, Context context) {
        return order(store, ranking, !ranking.isPositional(), context, sorted -> {
            SelectedBatch view = new SelectedBatch();
            Scratch listed = new Scratch();
            SliceSource.Slicer slicer = (from, count) -> {
                int[] slice = listed.ids(count);
                System.arraycopy(sorted.order(), from, slice, 0, count);
                return view.select(sorted.rows(), slice, count);
            };
            return context.pump(new SliceSource(ranking.cut(sorted), context.batchRows(), 1, () -> slicer), route);
        });
    }
}
