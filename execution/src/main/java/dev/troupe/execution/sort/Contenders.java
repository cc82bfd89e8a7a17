package dev.troupe.execution.sort;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.stream.BatchSink;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.BatchBuilder;
import dev.troupe.execution.pipeline.Context;
import dev.troupe.execution.rows.Slice;
import dev.troupe.optimizer.plan.WindowFunction.Numbering;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one thread that may yet be among the top N. Whenever they have doubled it sorts them and drops the losers,
 * and the last rows that are left become the {@link Threshold} or the {@link PartitionBars} for those to come. If they
 * outgrow the thread's share of the allowance, it passes all rows on to a writer that can spill.
 */
final class Contenders implements BatchSink.Writer {
    private static final int FEWEST_TO_PRUNE = 1 << 10;

    /** With this many rows in hand, of which most are still winners, the partitions are too small for pruning to pay. */
    private static final int FEWEST_TO_GIVE_UP = 1 << 16;

    /** The rows may double, and pruning copies them. */
    private static final int GROWTH = 4;

    private final Ranking ranking;
    private final BatchSink.Writer finalists;
    private final Context context;
    private final Threshold threshold;
    private @Nullable PartitionBars bars;
    private BatchBuilder rows;
    private long pruneAt;
    private boolean givenUp;

    Contenders(Ranking ranking, BatchSink.Writer finalists, Context context) {
        this.ranking = ranking;
        this.finalists = finalists;
        this.context = context;
        threshold = new Threshold(ranking.keys(), ranking.columns(), ranking.numbering() != Numbering.ROW_NUMBER);
        rows = newBuilder();
        pruneAt = doubled(ranking.end());
    }

    @Override
    public @Nullable CompletionStage<?> write(Batch batch) {
        Batch better = (bars == null ? threshold : bars).apply(batch);
        if (better.size() == 0) {
            return null;
        }
        if (givenUp) {
            return finalists.write(better);
        }
        rows.append(better);
        if (rows.size() >= pruneAt) {
            prune();
        }
        long need = GROWTH * rows.reservedBytes() + (long) RadixSort.BYTES_PER_ROW * rows.size();
        givenUp |= need > context.memory().allowance() / context.threads();
        if (givenUp) {
            handOver();
        }
        return null;
    }

    @Override
    public void finish() {
        handOver();
        finalists.finish();
    }

    private void handOver() {
        Batch all = rows.batch();
        Slice slice = new Slice();
        for (int from = 0; from < all.size(); from += context.batchRows()) {
            finalists.write(slice.of(all, from, Math.min(context.batchRows(), all.size() - from)));
        }
        replaceRows(newBuilder());
    }

    private void replaceRows(BatchBuilder others) {
        if (bars != null) {
            bars.close();
            bars = null;
        }
        rows.release();
        rows = others;
    }

    private void prune() {
        Batch all = rows.batch();
        BatchBuilder winners = newBuilder();
        try (Reservation workspace = context.memory().child("top-N")) {
            RadixSort sort = ranking.sort(all, !ranking.isPositional(), new Context(context.batchRows(), 1, workspace));
            int[] order = sort.atOnce();
            winners.append(all, order, ranking.cut(ranking.sorted(all, order, sort)));
        }
        replaceRows(winners);
        pruneAt = doubled(rows.size());
        givenUp = rows.size() >= FEWEST_TO_GIVE_UP && rows.size() > all.size() / 10 * 9;
        if (ranking.partitionBy().isEmpty()) {
            if (rows.size() < all.size()) {
                threshold.moveTo(rows.batch(), rows.size() - 1);
            }
        } else if (PartitionBars.suit(ranking) && rows.size() < all.size() / 4 * 3) {
            bars = new PartitionBars(ranking, rows.batch(), context.child());
        }
    }

    private BatchBuilder newBuilder() {
        return new BatchBuilder(ranking.columns().stream().map(ColumnRef::type).toList(), context.memory());
    }

    private static long doubled(long size) {
        return Math.max(FEWEST_TO_PRUNE, 2 * Math.min(size, Integer.MAX_VALUE));
    }
}
