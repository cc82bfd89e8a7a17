package dev.troupe.columnar.vector;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.config.Setting;
import java.util.Arrays;

/** Lays the elements of arrays end to end, so that a kernel can take them as a batch. It serves batch after batch. */
public final class Elements {
    /** The most elements that one column has in one batch. */
    public static final int MOST = 1 << 26;

    private final Scratch ranges = new Scratch();
    private final Scratch gathered = new Scratch();
    private final Scratch owners = new Scratch();
    private int rows;
    private int size;

    /** The same arrays, with exactly their own elements in row order from 0. A NULL has none. */
    public ArrayVector of(ArrayVector arrays, int count) {
        int[] starts = ranges.starts(count);
        int[] ends = ranges.ends(count);
        boolean dense = true;
        for (int i = 0; i < count; i++) {
            starts[i] = arrays.starts()[i];
            ends[i] = starts[i] + arrays.length(i);
            dense &= starts[i] == (i == 0 ? 0 : ends[i - 1]);
        }
        int[] picked = dense ? null : closeUp(starts, ends, count, ranges);
        rows = count;
        size = count == 0 ? 0 : ends[count - 1];
        Vector elements =
                picked == null ? arrays.elements() : Vectors.gather(arrays.elements(), picked, size, gathered);
        return new ArrayVector(elements, starts, ends, arrays.nulls());
    }

    /** The number of elements in the last result. */
    public int size() {
        return size;
    }

    /** For each element of the last result, the row that it belongs to. */
    public int[] owners() {
        int[] rowOf = owners.ids(size);
        for (int row = 0; row < rows; row++) {
            Arrays.fill(rowOf, ranges.starts(rows)[row], ranges.ends(rows)[row], row);
        }
        return rowOf;
    }

    /** Moves ranges so that they lie end to end from 0, and lists the old position of each element in {@code out}'s ids. */
    public static int[] closeUp(int[] starts, int[] ends, int count, Scratch out) {
        long total = 0;
        for (int i = 0; i < count; i++) {
            total += ends[i] - starts[i];
        }
        int[] picked = out.ids(checkedCount(total));
        for (int i = 0, next = 0; i < count; i++) {
            int first = next;
            for (int at = starts[i]; at < ends[i]; at++) {
                picked[next++] = at;
            }
            starts[i] = first;
            ends[i] = next;
        }
        return picked;
    }

    /** Refuses more elements than one batch may hold, before they are allocated. */
    public static int checkedCount(long elements) {
        if (elements > MOST) {
            throw new TroupeException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The arrays of one column cannot hold more than %d elements in a batch of rows. If no single array is that long, lower %s."
                            .formatted(MOST, Setting.BATCH_ROWS.key()));
        }
        return (int) elements;
    }
}
