package dev.troupe.execution.window;

import dev.troupe.execution.sort.SortedRows;

/**
 * Where the rows of one batch stand among the sorted rows. Each array has an entry for each row of the batch; starts and
 * ends are positions in the order, and an end is the position after the last row.
 */
final class Places {
    final int[] partitionStarts;
    final int[] partitionEnds;
    final int[] peerStarts;
    final int[] peerEnds;

    private final SortedRows sorted;
    private int first;
    private int count;

    // Of the last row so far.
    private int partitionStart;
    private int partitionEnd;
    private int peerStart;
    private int peerEnd;

    Places(SortedRows sorted, int batchRows) {
        this.sorted = sorted;
        int most = Math.min(batchRows, sorted.size());
        partitionStarts = new int[most];
        partitionEnds = new int[most];
        peerStarts = new int[most];
        peerEnds = new int[most];
    }

    /** The position of the batch's first row. */
    int first() {
        return first;
    }

    int count() {
        return count;
    }

    /** The position after the batch. */
    int next() {
        return first + count;
    }

    /** Makes the next batch begin at {@code position}, which is not before the partition that begins at {@code start}. */
    void moveTo(int start, int position) {
        first = start;
        count = 0;
        partitionEnd = start;
        peerEnd = start;
        while (next() < position) {
            advance(Math.min(peerStarts.length, position - next()));
        }
    }

    /**
     * Makes these the places of the same rows as {@code within}, in a partition of {@code size} rows of which {@code offset}
     * come before the sorted ones. Starts may then be negative.
     *
     * @param firstPeers for each sorted row, the position of its first peer in that partition
     */
    Places widening(Places within, int offset, int size, long[] firstPeers) {
        first = within.first;
        count = within.count;
        for (int i = 0; i < count; i++) {
            partitionStarts[i] = -offset;
            partitionEnds[i] = size - offset;
            peerStarts[i] = (int) firstPeers[first + i] - offset;
            peerEnds[i] = within.peerEnds[i];
        }
        return this;
    }

    /** Moves on to the next rows. */
    void advance(int rows) {
        first += count;
        count = rows;
        for (int i = 0, position = first; i < rows; i++, position++) {
            if (position == partitionEnd) {
                partitionStart = position;
                partitionEnd = sorted.nextPartition(position + 1, sorted.size());
            }
            if (position == peerEnd) {
                peerStart = position;
                peerEnd = sorted.nextPeers(position + 1, partitionEnd);
            }
            partitionStarts[i] = partitionStart;
            partitionEnds[i] = partitionEnd;
            peerStarts[i] = peerStart;
            peerEnds[i] = peerEnd;
        }
    }
}
