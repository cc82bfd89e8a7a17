package dev.troupe.execution.sort;

import dev.troupe.columnar.vector.Batch;
import dev.troupe.execution.pipeline.Context;
import dev.troupe.execution.rows.SliceSource;
import java.util.Arrays;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Stored rows with their order, which has each partition together. Threads may share it. */
public final class SortedRows {
    private final Batch rows;
    private final int[] order;
    private final int[] ties;
    private final int size;
    private final int partitionKeys;
    private final int allKeys;
    private OrderedView.@Nullable Keys keys;

    /** {@code ties} has, for each position, the number of leading keys in which its row equals the one before. */
    SortedRows(Batch rows, int[] order, int[] ties, OrderedView.@Nullable Keys keys, int partitionKeys, int allKeys) {
        this(rows, order, ties, order.length, partitionKeys, allKeys);
        this.keys = keys;
    }

    private SortedRows(Batch rows, int[] order, int[] ties, int size, int partitionKeys, int allKeys) {
        this.size = size;
        this.rows = rows;
        this.order = order;
        this.ties = ties;
        this.partitionKeys = partitionKeys;
        this.allKeys = allKeys;
    }

    /** Rows that are in order already, of which those that pass {@code startsPeers} differ from the one before. */
    public static SortedRows ofOnePartition(Batch rows, IntPredicate startsPeers, Context context) {
        int[] order = context.newInts(rows.size());
        int[] ties = context.newInts(rows.size());
        Arrays.setAll(order, row -> row);
        Arrays.setAll(ties, row -> startsPeers.test(row) ? 0 : 1);
        return new SortedRows(rows, order, ties, null, 0, 1);
    }

    /**
     * One row of each partition, which uses this object up. The partitions follow in the order in which those rows are
     * stored, so that reading them does not jump about in memory.
     */
    SortedRows firstOfEachPartition() {
        long[] chosen = new long[Math.ceilDiv(size, Long.SIZE)];
        for (int position = 0; position < size; position++) {
            chosen[order[position] / Long.SIZE] |= (startsPartition(position) ? 1L : 0) << order[position];
        }
        int count = 0;
        for (int word = 0; word < chosen.length; word++) {
            for (long bits = chosen[word]; bits != 0; bits &= bits - 1) {
                order[count++] = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
            }
        }
        Arrays.fill(ties, 0, count, 0);
        return new SortedRows(rows, order, ties, count, partitionKeys, allKeys);
    }

    /** Lazy views of runs of positions, which count from {@code offset}, for one thread. */
    public SliceSource.Slicer newSlicer(int offset) {
        OrderedView view = new OrderedView(rows, order, keys);
        return (from, count) -> view.of(offset + from, count);
    }

    /** The order, for moving rows in it before any slicer is made. */
    int[] orderToChange() {
        keys = null;
        return order;
    }

    /** The first position of the partition that has this one. */
    public int partitionStart(int position) {
        int start = position;
        while (!startsPartition(start)) {
            start--;
        }
        return start;
    }

    public Batch rows() {
        return rows;
    }

    /** The row at each position. */
    public int[] order() {
        return order;
    }

    public int size() {
        return size;
    }

    public boolean startsPartition(int position) {
        return position == 0 || ties[position] < partitionKeys;
    }

    /** Whether the row at a position, other than the first, differs from the one before in any key. */
    public boolean startsPeers(int position) {
        return ties[position] < allKeys;
    }

    /** The first position from {@code from} up to {@code to} that starts a partition, or else {@code to}. */
    public int nextPartition(int from, int to) {
        return from == 0 ? 0 : next(partitionKeys, from, to);
    }

    /** The first position from {@code from} up to {@code to} that is no peer of the one before, or else {@code to}. */
    public int nextPeers(int from, int to) {
        return next(allKeys, from, to);
    }

    private int next(int keys, int from, int to) {
        int position = from;
        while (position < to && ties[position] >= keys) {
            position++;
        }
        return position;
    }
}
