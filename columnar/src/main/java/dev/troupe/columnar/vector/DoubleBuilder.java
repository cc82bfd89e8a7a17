package dev.troupe.columnar.vector;

import dev.troupe.columnar.memory.Reservation;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds the double lane. */
public final class DoubleBuilder extends VectorBuilder {
    private double[] values = {};

    DoubleBuilder(@Nullable Reservation memory) {
        super(memory);
    }

    public void appendDouble(double value) {
        ensureCapacity(size + 1L);
        values[size++] = value;
    }

    @Override
    int bytesPerRow() {
        return Double.BYTES;
    }

    @Override
    void resize(int rows) {
        values = Arrays.copyOf(values, rows);
    }

    @Override
    void appendPayload(Vector source, int @Nullable [] rows, int count) {
        double[] from = ((DoubleVector) source).values();
        if (rows == null) {
            System.arraycopy(from, 0, values, size, count);
        } else {
            Vectors.gather(from, rows, count, values, size);
        }
    }

    @Override
    void appendPayload(@Nullable Object value) {
        values[size] = value == null ? 0 : (Double) value;
    }

    @Override
    Vector view(boolean @Nullable [] flags) {
        return new DoubleVector(values, flags);
    }
}
