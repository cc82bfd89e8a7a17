package dev.troupe.columnar.aggregate;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.BytesBuilder;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import java.util.Arrays;

/** Keeps the least or the greatest string. All lie in one array, where a string replaces one that is no shorter, or else goes to the end. */
final class BytesExtremes extends Accumulator {
    private static final int NONE = -1;

    private final boolean max;
    private final Scratch scratch = new Scratch();
    private byte[] data = {};
    private int[] starts = {};
    /** {@link #NONE} for a group that has had no value. */
    private int[] ends = {};

    private int used;

    BytesExtremes(boolean max, Reservation memory) {
        super(BytesBuilder.BYTES_PER_ROW, memory);
        this.max = max;
    }

    @Override
    void grow(int from, int to) {
        starts = Arrays.copyOf(starts, to);
        ends = Arrays.copyOf(ends, to);
        Arrays.fill(ends, from, to, NONE);
    }

    @Override
    void fold(Groups groups, Vector values) {
        BytesVector bytes = Vectors.flat(values, groups.rowCount(), scratch);
        for (int i = 0; i < groups.rowCount(); i++) {
            int start = bytes.starts()[i];
            int end = bytes.ends()[i];
            int group = groups.ids()[i];
            if (ends[group] == NONE
                    || improves(Arrays.compareUnsigned(bytes.data(), start, end, data, starts[group], ends[group]))) {
                keep(group, bytes.data(), start, end - start);
            }
        }
    }

    @Override
    Vector view(int groupCount) {
        for (int group = 0; group < groupCount; group++) {
            ends[group] = Math.max(0, ends[group]);
        }
        return new BytesVector(data, starts, ends, null);
    }

    private void keep(int group, byte[] source, int start, int length) {
        if (length > ends[group] - starts[group]) {
            if (length > data.length - used) {
                makeRoom(length);
            }
            starts[group] = used;
            used += length;
        }
        System.arraycopy(source, start, data, starts[group], length);
        ends[group] = starts[group] + length;
    }

    /** Moves the strings to a new array, without those that were replaced. It has enough to spare to pay for that. */
    private void makeRoom(int more) {
        long needed = more;
        for (int group = 0; group < ends.length; group++) {
            needed += Math.max(0, ends[group] - starts[group]);
        }
        int length = checkedLength(Math.max(needed, Math.min(Integer.MAX_VALUE - 8, 2 * needed + ends.length)));
        memory.grow(length);
        byte[] packed = new byte[length];
        used = 0;
        for (int group = 0; group < ends.length; group++) {
            if (ends[group] != NONE) {
                System.arraycopy(data, starts[group], packed, used, ends[group] - starts[group]);
                ends[group] += used - starts[group];
                starts[group] = used;
                used = ends[group];
            }
        }
        memory.shrink(data.length);
        data = packed;
    }

    private boolean improves(int order) {
        return max ? order > 0 : order < 0;
    }
}
