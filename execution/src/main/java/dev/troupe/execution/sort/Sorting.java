package dev.troupe.execution.sort;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.execution.operator.Limit;
import dev.troupe.execution.pipeline.Context;
import dev.troupe.execution.pipeline.Input;
import dev.troupe.execution.pipeline.Job;
import dev.troupe.execution.pipeline.Route;
import dev.troupe.execution.rows.SliceSource;
import dev.troupe.execution.spill.SpillingStore;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.SortKey;
import dev.troupe.optimizer.plan.WindowFunction;
import dev.troupe.optimizer.plan.WindowFunction.Numbering;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Sort and top-N. Both store rows, find their order, and return a lazy view of them in that order from one thread; a
 * top-N stores only its threads' {@link Contenders}. If the rows fit in memory they are one {@link Stretch}, and otherwise
 * as many as an {@link ExternalSort} makes. The caller frees the context's memory.
 */
public final class Sorting {
    /** With more ranks wanted, {@link Contenders} pay only if most rows are expected to lose. */
    private static final int ALWAYS_PRUNED_RANKS = 1 << 20;

    private Sorting() {}

    public static Job sort(List<SortKey> keys, Input input, List<ColumnRef> output, Route route, Context context) {
        return emit(
                new Ranking(kept(output, List.of(), keys), List.of(), keys, Numbering.ROW_NUMBER, 0, Long.MAX_VALUE),
                input,
                output,
                route,
                context);
    }

    public static Job top(Operator.TopN top, Input input, List<ColumnRef> output, Route route, Context context) {
        if (top.count() == 0) {
            return Job.nothing();
        }
        Ranking ranking = new Ranking(
                kept(output, top.partitionBy(), top.keys()),
                top.partitionBy(),
                top.keys(),
                Numbering.ROW_NUMBER,
                top.offset(),
                Limit.end(top.count(), top.offset()));
        return emit(ranking, input, output, route, context);
    }

    /** Goes on with the order of rows in memory, whose columns are those of {@code keys}. */
    public static Job orderOf(Batch rows, List<SortKey> keys, Context context, Function<int[], Job> next) {
        return new RadixSort(rows, keys.stream().map(SortKey::column).toList(), keys, false, context).inParallel(next);
    }

    /** What is done with sorted rows. */
    public interface Use {
        /** The memory that this takes, besides the rows and their order. */
        default int bytesPerRow() {
            return 0;
        }

        Job send(Stretch stretch, Route route);
    }

    /** Sorts all of the input's columns by partition and keys. It may leave out rows that rank below what is {@code wanted}. */
    public static Job partitions(
            List<ColumnRef> partitionBy,
            List<SortKey> keys,
            WindowFunction.Rank wanted,
            Input input,
            Route route,
            Context context,
            Use use) {
        return order(
                new Ranking(input.columns(), partitionBy, keys, wanted.numbering(), 0, wanted.most()),
                true,
                input,
                route,
                context,
                use);
    }

    /** Sorts one batch by partition and keys, on this thread. Like all that is the size of a batch, its order stays unreserved. */
    public static SortedRows partitionsAtOnce(
            List<ColumnRef> partitionBy, List<SortKey> keys, Batch batch, List<ColumnRef> columns, Context context) {
        Ranking ranking = new Ranking(columns, partitionBy, keys, Numbering.ROW_NUMBER, 0, Long.MAX_VALUE);
        try (Reservation workspace = context.memory().child()) {
            RadixSort sort = ranking.sort(batch, true, new Context(context.batchRows(), 1, workspace));
            return ranking.sorted(batch, sort.atOnce(), sort);
        }
    }

    private static Job emit(Ranking ranking, Input input, List<ColumnRef> output, Route route, Context context) {
        Ranking.Cut cut = ranking.new Cut();
        return order(
                ranking,
                !ranking.isPositional(),
                input.picking(ranking.columns()),
                route.picking(output, ranking.columns()),
                context,
                (stretch, rest) -> context.pump(
                        new SliceSource(
                                cut.keep(stretch.sorted(), stretch.from(), stretch.to()),
                                context.batchRows(),
                                1,
                                () -> stretch.sorted().newSlicer(stretch.from())),
                        rest));
    }

    private static Job order(Ranking ranking, boolean findTies, Input input, Route route, Context context, Use use) {
        int workBytesPerRow = RadixSort.BYTES_PER_ROW + use.bytesPerRow();
        ExternalSort external = new ExternalSort(ranking, workBytesPerRow, context);
        SpillingStore store = new SpillingStore(ranking.columns(), workBytesPerRow, context, external::newWriter);
        boolean prunes =
                ranking.isLimited() && ranking.end() < Math.max(ALWAYS_PRUNED_RANKS, input.estimatedRows() / 2);
        return input.into(Route.to(() ->
                        prunes ? new Contenders(ranking.fromTheTop(), store.newWriter(), context) : store.newWriter()))
                .then(() -> store.then(
                        stored -> stored.assemble(rows -> {
                            RadixSort sort = ranking.sort(rows, findTies, context);
                            context.memory().endPledge();
                            return sort.inParallel(
                                    order -> use.send(whole(ranking, ranking.sorted(rows, order, sort)), route));
                        }),
                        () -> route.reusingWriters(shared ->
                                external.merge(findTies, shared::isSatisfied, stretch -> use.send(stretch, shared)))));
    }

    private static Stretch whole(Ranking ranking, SortedRows sorted) {
        boolean onePerPartition = !ranking.partitionBy().isEmpty()
                && ranking.numbering() == Numbering.ROW_NUMBER
                && ranking.start() == 0
                && ranking.end() == 1;
        SortedRows wanted = onePerPartition ? sorted.firstOfEachPartition() : sorted;
        return new Stretch(wanted, 0, wanted.size(), true);
    }

    private static List<ColumnRef> kept(List<ColumnRef> output, List<ColumnRef> partitionBy, List<SortKey> keys) {
        return Stream.of(output.stream(), partitionBy.stream(), keys.stream().map(SortKey::column))
                .flatMap(columns -> columns)
                .distinct()
                .toList();
    }
}
