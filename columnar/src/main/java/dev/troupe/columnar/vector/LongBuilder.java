package dev.troupe.columnar.vector;

import dev.troupe.columnar.memory.Reservation;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds the long lane, and widens to 128 bits when the first value needs it. */
public final class LongBuilder extends VectorBuilder {
    private long[] lows = {};
    private long @Nullable [] highs;

    LongBuilder(@Nullable Reservation memory) {
        super(memory);
    }

    /** Appends one value in the form that {@link LongVector} describes. */
    public void appendLong(long value) {
        ensureCapacity(size + 1L);
        lows[size] = value;
        if (highs != null) {
            highs[size] = value >> 63;
        }
        size++;
    }

    /** Appends one unscaled decimal of 128 bits. */
    public void appendWide(long high, long low) {
        appendLong(low);
        if (high != low >> 63) {
            widened()[size - 1] = high;
        }
    }

    @Override
    int bytesPerRow() {
        return highs == null ? Long.BYTES : 2 * Long.BYTES;
    }

    @Override
    void resize(int rows) {
        lows = Arrays.copyOf(lows, rows);
        highs = highs == null ? null : Arrays.copyOf(highs, rows);
    }

    @Override
    void appendPayload(Vector source, int @Nullable [] rows, int count) {
        if (source instanceof WideVector wide) {
            copy(wide.highs(), rows, count, widened());
            copy(wide.lows(), rows, count, lows);
        } else {
            copy(((LongVector) source).values(), rows, count, lows);
            extendSigns(size, size + count);
        }
    }

    @Override
    void appendPayload(@Nullable Object value) {
        if (value instanceof BigDecimal decimal) {
            BigInteger unscaled = decimal.unscaledValue();
            lows[size] = unscaled.longValue();
            if (unscaled.bitLength() >= Long.SIZE) {
                widened()[size] = unscaled.shiftRight(Long.SIZE).longValue();
                return;
            }
        } else {
            lows[size] = value == null ? 0 : (Long) value;
        }
        extendSigns(size, size + 1);
    }

    @Override
    Vector view(boolean @Nullable [] flags) {
        return highs == null ? new LongVector(lows, flags) : new WideVector(highs, lows, flags);
    }

    private void copy(long[] source, int @Nullable [] rows, int count, long[] target) {
        if (rows == null) {
            System.arraycopy(source, 0, target, size, count);
        } else {
            Vectors.gather(source, rows, count, target, size);
        }
    }

    private long[] widened() {
        if (highs == null) {
            reserve((long) capacity * Long.BYTES);
            highs = new long[capacity];
            extendSigns(0, size);
        }
        return highs;
    }

    private void extendSigns(int from, int to) {
        for (int i = from; highs != null && i < to; i++) {
            highs[i] = lows[i] >> 63;
        }
    }
}
