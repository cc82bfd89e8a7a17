package dev.troupe.execution.window;

import dev.troupe.columnar.vector.Scratch;
import dev.troupe.execution.pipeline.Context;
import dev.troupe.execution.sort.SortedRows;

/**
 * Whole partitions, at the positions from {@code from} up to {@code to}, which one thread works through.
 *
 * @param context whose memory is freed when the thread moves on
 */
record Segment(SortedRows sorted, int from, int to, Context context) {
    int size() {
        return to - from;
    }

    /** The stored rows at {@code count} positions. */
    int[] rows(int position, int count, Scratch out) {
        int[] rows = out.ids(count);
        System.arraycopy(sorted.order(), position, rows, 0, count);
        return rows;
    }

    /** For each offset into the segment up to its size, how many rows before it are not flagged in {@code nulls}. */
    int[] countPresent(boolean[] nulls) {
        int[] counts = context.newInts(size() + 1);
        int[] order = sorted.order();
        for (int i = 0; i < size(); i++) {
            counts[i + 1] = counts[i] + (nulls[order[from + i]] ? 0 : 1);
        }
        return counts;
    }
}
