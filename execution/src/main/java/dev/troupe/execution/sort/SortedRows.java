package dev.troupe.execution.sort;

import dev.troupe.columnar.vector.Batch;

/** Stored rows with their order, which has each partition together. Threads may share it. */
public final class SortedRows {
    private final Batch rows;
    private final int[] order;
    private final int[] ties;
    private final int partitionKeys;
    private final int allKeys;

    /** {@code ties} has, for each position, the number of leading keys in which its row equals the one before. */
    SortedRows(Batch rows, int[] order, int[] ties, int partitionKeys, int allKeys) {
        this.rows = rows;
        this.order = order;
        this.ties = ties;
        this.partitionKeys = partitionKeys;
        this.allKeys = allKeys;
    }

    public Batch rows() {
        return rows;
    }

    /** The row at each position. */
    public int[] order() {
        return order;
    }

    public int size() {
        return order.length;
    }

    public boolean startsPartition(int position) {
        return position == 0 || ties[position] < partitionKeys;
    }

    /** Whether the row at a position, other than the first, differs from the one before in any key. */
    boolean startsPeers(int position) {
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
