package dev.troupe.execution.sort;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.execution.pipeline.Context;
import dev.troupe.optimizer.plan.SortKey;
import dev.troupe.optimizer.plan.WindowFunction.Numbering;
import java.util.List;
import java.util.stream.Stream;

/**
 * Which rows of an order are wanted: in each partition, the ranks from {@code start} up to {@code end}, which count from 0.
 *
 * @param columns those of the rows
 * @param numbering what rank the rows get that tie
 */
record Ranking(
        List<ColumnRef> columns,
        List<ColumnRef> partitionBy,
        List<SortKey> keys,
        Numbering numbering,
        long start,
        long end) {
    /** Whether the wanted rows are just a run of positions in the order. */
    boolean isPositional() {
        return partitionBy.isEmpty() && numbering == Numbering.ROW_NUMBER;
    }

    /** A sort that brings each partition together, and in order. */
    RadixSort sort(Batch rows, boolean findTies, Context context) {
        Stream<SortKey> partitions = partitionBy.stream().map(column -> new SortKey(column, true, true));
        return new RadixSort(
                rows, columns, Stream.concat(partitions, keys.stream()).toList(), findTies, context);
    }

    /** The outcome of a {@link #sort} that has run. */
    SortedRows sorted(Batch rows, int[] order, RadixSort sort) {
        return new SortedRows(
                rows, order, sort.ties(), sort.sortedKeys(), partitionBy.size(), partitionBy.size() + keys.size());
    }

    /** The same with no rows skipped, for a part of the input. */
    Ranking fromTheTop() {
        return new Ranking(columns, partitionBy, keys, numbering, 0, end);
    }

    /** Whether rows past some rank are not wanted. */
    boolean isLimited() {
        return end != Long.MAX_VALUE;
    }

    /** The same for rows that have only the keys. */
    Ranking ofKeys() {
        return new Ranking(
                Stream.concat(partitionBy.stream(), keys.stream().map(SortKey::column))
                        .distinct()
                        .toList(),
                partitionBy,
                keys,
                numbering,
                start,
                end);
    }

    /** Moves the wanted rows to the front of the order, and counts them. Unless it is positional, it needs the ties. */
    int cut(SortedRows sorted) {
        return new Cut().keep(sorted, 0, sorted.size());
    }

    /** Cuts one stretch of an order after another. */
    final class Cut {
        /** The rows of the present partition so far. */
        private long seen;

        private long rank;

        /** Moves the wanted of the positions from {@code from} up to {@code to} to the front of those, and counts them. */
        int keep(SortedRows sorted, int from, int to) {
            if (start == 0 && !isLimited()) {
                return to - from;
            }
            int[] order = sorted.orderToChange();
            if (isPositional()) {
                int skipped = Math.clamp(start - seen, 0, to - from);
                int count = Math.clamp(end - seen, skipped, to - from) - skipped;
                System.arraycopy(order, from + skipped, order, from, count);
                seen += to - from;
                return count;
            }
            int count = 0;
            for (int i = from; i < to; i++, seen++) {
                if (sorted.startsPartition(i)) {
                    seen = 0;
                    rank = 0;
                } else if (numbering == Numbering.ROW_NUMBER || sorted.startsPeers(i)) {
                    rank = numbering == Numbering.DENSE_RANK ? rank + 1 : seen;
                }
                if (rank >= start && rank < end) {
                    order[from + count++] = order[i];
                }
            }
            return count;
        }
    }
}
