package dev.troupe.columnar.aggregate;

import dev.troupe.columnar.function.kernel.Packed;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Keeps a few doubles for each group, side by side, and passes them on as one binary value. */
abstract class DoubleTuples extends Accumulator {
    final Scratch scratch = new Scratch();
    double[] cells = {};
    private final int width;

    DoubleTuples(int width, Reservation memory) {
        super(width * Double.BYTES, memory);
        this.width = width;
    }

    /** A field of the tuple that starts at {@code start}. */
    static double field(byte[] data, int start, int index) {
        return Packed.getDouble(data, start + index * Double.BYTES);
    }

    @Override
    final void grow(int from, int to) {
        cells = Arrays.copyOf(cells, Math.multiplyExact(to, width));
    }

    @Override
    final Vector view(int groupCount) {
        int size = width * Double.BYTES;
        memory.grow((long) groupCount * (size + 2 * Integer.BYTES));
        byte[] data = new byte[Math.multiplyExact(groupCount, size)];
        ByteBuffer.wrap(data).asDoubleBuffer().put(cells, 0, groupCount * width);
        int[] starts = new int[groupCount];
        int[] ends = new int[groupCount];
        Arrays.setAll(starts, group -> group * size);
        Arrays.setAll(ends, group -> starts[group] + size);
        return new BytesVector(data, starts, ends, null);
    }
}
