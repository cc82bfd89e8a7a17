package dev.troupe.execution.sort;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.execution.pipeline.Context;
import dev.troupe.execution.rows.RowEquality;
import dev.troupe.optimizer.plan.SortKey;
import java.util.List;
import java.util.stream.Stream;

/**
 * Which rows of an order are wanted: in each partition, the ranks from {@code start} up to {@code end}.
 *
 * @param columns those of the rows
 */
record Ranking(List<ColumnRef> columns, List<ColumnRef> partitionBy, List<SortKey> keys, long start, long end) {
    /** A sort that brings each partition together, and in order. */
    RadixSort sort(Batch rows, Context context) {
        Stream<SortKey> partitions = partitionBy.stream().map(column -> new SortKey(column, true, true));
        return new RadixSort(
                rows, columns, Stream.concat(partitions, keys.stream()).toList(), context);
    }

    /** The same with no rows skipped, for a part of the input. */
    Ranking fromTheTop() {
        return new Ranking(columns, partitionBy, keys, 0, end);
    }

    /** Moves the wanted rows to the front of {@code order}, which is the outcome of {@link #sort}, and counts them. */
    int cut(Batch rows, int[] order) {
        if (partitionBy.isEmpty()) {
            int from = (int) Math.min(start, order.length);
            int count = Math.clamp(end, from, order.length) - from;
            System.arraycopy(order, from, order, 0, count);
            return count;
        }
        Vector[] partition = partitionBy.stream()
                .map(column -> rows.column(columns.indexOf(column)))
                .toArray(Vector[]::new);
        int count = 0;
        int previous = 0;
        for (int i = 0, rank = 0; i < order.length; i++) {
            int row = order[i];
            rank = i > 0 && RowEquality.equal(partition, row, partition, previous) ? rank + 1 : 0;
            previous = row;
            if (rank >= start && rank < end) {
                order[count++] = row;
            }
        }
        return count;
    }
}
