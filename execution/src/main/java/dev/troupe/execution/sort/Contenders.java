package dev.troupe.execution.sort;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.stream.BatchSink;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.BatchBuilder;
import dev.troupe.execution.pipeline.Context;
import dev.troupe.execution.rows.RowStore;
import dev.troupe.optimizer.plan.WindowFunction.Numbering;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one thread that may yet be among the top N. Whenever they have doubled it sorts them and drops the losers,
 * and without partitions the last row that is left becomes the {@link Threshold} for those to come.
 */
final class Contenders implements BatchSink.Writer {
    private static final int FEWEST_TO_PRUNE = 1 << 10;

    /** With this many rows in hand, of which most are still winners, the partitions are too small for pruning to pay. */
    private static final int FEWEST_TO_GIVE_UP = 1 << 16;

    private final Ranking ranking;
    private final RowStore finalists;
    private final Context context;
    private final Threshold threshold;
    private BatchBuilder rows;
    private long pruneAt;
    private boolean givenUp;

    Contenders(Ranking ranking, RowStore finalists, Context context) {
        this.ranking = ranking;
        this.finalists = finalists;
        this.context = context;
        threshold = new Threshold(ranking.keys(), ranking.columns(), ranking.numbering() != Numbering.ROW_NUMBER);
        rows = newBuilder();
        pruneAt = doubled(ranking.end());
    }

    @Override
    public @Nullable CompletionStage<?> write(Batch batch) {
        if (givenUp) {
            return finalists.write(batch);
        }
        Batch better = threshold.apply(batch);
        if (better.size() > 0) {
            rows.append(better);
        }
        if (rows.size() >= pruneAt) {
            prune();
        }
        return null;
    }

    @Override
    public void finish() {
        if (rows.size() > 0) {
            finalists.add(rows.batch());
        }
        rows.release();
    }

    private void prune() {
        Batch all = rows.batch();
        BatchBuilder winners = newBuilder();
        try (Reservation workspace = context.memory().child("top-N")) {
            RadixSort sort = ranking.sort(all, !ranking.isPositional(), new Context(context.batchRows(), 1, workspace));
            int[] order = sort.atOnce();
            winners.append(all, order, ranking.cut(ranking.sorted(all, order, sort)));
        }
        rows.release();
        rows = winners;
        pruneAt = doubled(rows.size());
        givenUp = rows.size() >= FEWEST_TO_GIVE_UP && rows.size() > all.size() / 10 * 9;
        if (ranking.partitionBy().isEmpty() && rows.size() < all.size()) {
            threshold.moveTo(rows.batch(), rows.size() - 1);
        }
    }

    private BatchBuilder newBuilder() {
        return new BatchBuilder(ranking.columns().stream().map(ColumnRef::type).toList(), context.memory());
    }

    private static long doubled(long size) {
        return Math.max(FEWEST_TO_PRUNE, 2 * Math.min(size, Integer.MAX_VALUE));
    }
}
