package dev.troupe.columnar.aggregate;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Keeps a few doubles for each group, side by side, and passes them on as one binary value. */
abstract class DoubleTuples extends Accumulator {
    private static final VarHandle DOUBLES = MethodHandles.byteArrayViewVarHandle(double[].class, ByteOrder.BIG_ENDIAN);

    final Scratch scratch = new Scratch();
    double[] cells = {};
    private final int width;

    DoubleTuples(int width, Reservation memory) {
        super(width * Double.BYTES, memory);
        this.width = width;
    }

    /** A field of the tuple that starts at {@code start}. */
    static double field(byte[] data, int start, int index) {
        return (double) DOUBLES.get(data, start + index * Double.BYTES);
    }

    @Override
    final void grow(int from, int to) {
        cells = Arrays.copyOf(cells, checkedLength((long) to * width));
    }

    @Override
    final Vector view(int groupCount) {
        int size = width * Double.BYTES;
        memory.grow((long) groupCount * (size + 2 * Integer.BYTES));
        byte[] data = new byte[checkedLength((long) groupCount * size)];
        ByteBuffer.wrap(data).asDoubleBuffer().put(cells, 0, groupCount * width);
        return records(data, size, groupCount);
    }
}
