package dev.troupe.execution.sort;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.hash.KeyTable;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.CellOrder;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.execution.operator.Sieve;
import dev.troupe.execution.pipeline.ColumnView;
import dev.troupe.execution.pipeline.Context;
import dev.troupe.execution.rows.Slice;
import dev.troupe.execution.rows.Subset;
import dev.troupe.optimizer.plan.SortKey;
import dev.troupe.optimizer.plan.WindowFunction.Numbering;
import java.util.Arrays;

/**
 * What a {@link Threshold} is to one order, for many partitions: it drops the rows that lose, by their first key alone,
 * to the last winner of a partition that has all its winners. It belongs to one thread.
 */
final class PartitionBars implements Sieve, AutoCloseable {
    private final Ranking ranking;
    private final SortKey key;
    private final int keyColumn;
    private final int[] partitionColumns;
    private final Context context;
    private final KeyTable partitions;
    private final Subset subset = new Subset();
    private final Scratch listed = new Scratch();

    private final Vector winningKeys;

    /** For each partition that has winners, the last of them and their number. */
    private final int[] lasts;

    private final int[] sizes;

    /** {@code winners} are in order within each partition, and stay as they are. It closes the context's account. */
    PartitionBars(Ranking ranking, Batch winners, Context context) {
        this.ranking = ranking;
        this.context = context;
        key = ranking.keys().getFirst();
        keyColumn = ranking.columns().indexOf(key.column());
        partitionColumns = ColumnView.positions(ranking.partitionBy(), ranking.columns());
        partitions =
                new KeyTable(ranking.partitionBy().stream().map(ColumnRef::type).toList(), context.memory());
        winningKeys = winners.column(keyColumn);
        lasts = context.newInts(winners.size());
        sizes = context.newInts(winners.size());
        Slice slice = new Slice();
        for (int from = 0; from < winners.size(); from += context.batchRows()) {
            int count = Math.min(context.batchRows(), winners.size() - from);
            int[] numbers = number(slice.of(winners, from, count));
            for (int i = 0; i < count; i++) {
                lasts[numbers[i]] = from + i;
                sizes[numbers[i]]++;
            }
        }
    }

    /** Whether the number of a partition's winners tells that it has them all. */
    static boolean suit(Ranking ranking) {
        return !ranking.keys().isEmpty() && ranking.numbering() != Numbering.DENSE_RANK;
    }

    @Override
    public Batch apply(Batch batch) {
        int[] numbers = number(batch);
        Vector keys = batch.column(keyColumn);
        int[] rows = listed.ids(batch.size());
        int count = 0;
        for (int i = 0; i < batch.size(); i++) {
            int partition = numbers[i];
            boolean full = partition < sizes.length && sizes[partition] >= ranking.end();
            rows[count] = i;
            count += full && isAfter(keys, i, lasts[partition]) ? 0 : 1;
        }
        return subset.of(batch, rows, count);
    }

    @Override
    public void close() {
        context.memory().close();
    }

    private int[] number(Batch batch) {
        return partitions.number(
                Arrays.stream(partitionColumns).mapToObj(batch::column).toList(), batch.size());
    }

    private boolean isAfter(Vector keys, int row, int winner) {
        if (keys.isNull(row) != winningKeys.isNull(winner)) {
            return keys.isNull(row) != key.nullsFirst();
        }
        int order = CellOrder.compare(keys, row, winningKeys, winner);
        return key.ascending() ? order > 0 : order < 0;
    }
}
