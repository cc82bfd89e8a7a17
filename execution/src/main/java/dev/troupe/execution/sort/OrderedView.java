package dev.troupe.execution.sort;

import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.SelectedBatch;
import dev.troupe.columnar.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A lazy view of the rows at a run of positions in an order. It reads keys out of the sorted words where it can, which lie
 * side by side while the rows lie all over memory. One instance serves batch after batch.
 */
final class OrderedView implements Batch {
    /** The words of all positions, if they hold every key. {@code columns} has the column of each key. */
    @SuppressWarnings("ArrayRecordComponent")
    record Keys(PackedKeys packing, List<Integer> columns, long[] words) {}

    private final Batch rows;
    private final int[] order;
    private final @Nullable Keys keys;
    private final SelectedBatch selected = new SelectedBatch();
    private final Scratch scratch = new Scratch();
    private final @Nullable Vector[] unpacked;
    private int from;

    OrderedView(Batch rows, int[] order, @Nullable Keys keys) {
        this.rows = rows;
        this.order = order;
        this.keys = keys;
        unpacked = new Vector[rows.width()];
    }

    Batch of(int position, int count) {
        from = position;
        int[] listed = scratch.ids(count);
        System.arraycopy(order, position, listed, 0, count);
        selected.select(rows, listed, count);
        Arrays.fill(unpacked, null);
        return this;
    }

    @Override
    public int size() {
        return selected.size();
    }

    @Override
    public int width() {
        return rows.width();
    }

    @Override
    public Vector column(int index) {
        if (keys == null || !keys.columns().contains(index)) {
            return selected.column(index);
        }
        Vector column = unpacked[index];
        if (column == null) {
            column = keys.packing()
                    .unpack(keys.columns().indexOf(index), keys.words(), from, size(), scratch.child(index));
            unpacked[index] = column;
        }
        return column;
    }

    @Override
    public Vector gather(int index, int[] wanted, int count, Scratch out) {
        return keys != null && keys.columns().contains(index)
                ? Batch.super.gather(index, wanted, count, out)
                : selected.gather(index, wanted, count, out);
    }
}
