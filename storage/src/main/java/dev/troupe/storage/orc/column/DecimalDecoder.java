package dev.troupe.storage.orc.column;

import dev.troupe.TroupeException;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Values;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.columnar.vector.WideVector;
import dev.troupe.storage.orc.file.BoundColumn;
import dev.troupe.storage.orc.stream.Positions;
import dev.troupe.storage.orc.stream.SmallIntegers;
import dev.troupe.storage.orc.stream.Varints;
import dev.troupe.storage.store.ByteSource;
import dev.troupe.types.DecimalType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Decimals. Each value has a scale of its own, since most writers drop trailing zeros, and is brought to the scale of
 * the column. That is done in 64 bits whenever the batch's values are small enough to be sure of it.
 */
final class DecimalDecoder implements ValueDecoder {
    /** In place of a power of ten that is negative or takes more than 64 bits. */
    private static final long NO_FACTOR = -1;

    private final Varints digits;
    private final SmallIntegers scaleStream;
    private final DecimalType type;
    private final int storedScale;
    private final ByteSource file;
    /** What a value is multiplied by, at its scale taken as an unsigned byte. */
    private final long[] factors = new long[1 << Byte.SIZE];

    private final Scratch scratch = new Scratch();
    private byte[] scales = {};

    DecimalDecoder(Varints digits, SmallIntegers scales, BoundColumn column, ByteSource file) {
        this.digits = digits;
        this.scaleStream = scales;
        this.type = (DecimalType) column.type();
        this.storedScale = column.storedScale();
        this.file = file;
        Arrays.fill(factors, NO_FACTOR);
        for (int scale = storedScale; scale >= type.scale() - Lane.NARROW_DIGITS; scale--) {
            factors[scale & 0xFF] = Math.powExact(10L, type.scale() - scale);
        }
    }

    @Override
    public void seek(Positions positions) {
        digits.seek(positions);
        scaleStream.seek(positions);
    }

    @Override
    public void load(int count) {
        digits.load(count);
        scales = scaleStream.load(count);
    }

    @Override
    public Vector all(int count) {
        long[] values = scratch.longs(count);
        long magnitude = digits.all(values);
        boolean sameScale = Arrays.equals(scales, 0, count - 1, scales, 1, count);
        long factor = sameScale
                ? multiply(values, count, factors[scales[0] & 0xFF])
                : rescale(values, count, scales, factors);
        return fitsLong(magnitude, factor) ? new LongVector(values, null) : allWide(count);
    }

    @Override
    public @Nullable Vector pick(int[] rows, int count, Scratch out) {
        long[] values = out.longs(count);
        long magnitude = digits.pick(rows, count, values);
        byte[] picked = scratch.bytes(count);
        for (int i = 0; i < count; i++) {
            picked[i] = scales[rows[i]];
        }
        return fitsLong(magnitude, rescale(values, count, picked, factors)) ? new LongVector(values, null) : null;
    }

    private static long multiply(long[] values, int count, long factor) {
        for (int i = 0; factor != 1 && i < count; i++) {
            values[i] *= factor;
        }
        return factor;
    }

    /** Returns a bound on the factors that it used. */
    private static long rescale(long[] values, int count, byte[] scales, long[] factors) {
        long used = 0;
        for (int i = 0; i < count; i++) {
            long factor = factors[scales[i] & 0xFF];
            values[i] *= factor;
            used |= factor;
        }
        return used;
    }

    /** Never true of {@link Varints#TOO_LONG} or {@link #NO_FACTOR}. */
    private static boolean fitsLong(long magnitude, long factor) {
        return (magnitude | factor) >= 0
                && Long.numberOfLeadingZeros(magnitude) + Long.numberOfLeadingZeros(factor) > Long.SIZE;
    }

    private Vector allWide(int count) {
        long[] highs = scratch.highs(count);
        long[] lows = scratch.longs(count);
        digits.allWide(highs, lows);
        for (int i = 0; i < count; i++) {
            long factor = factors[scales[i] & 0xFF];
            // The high word is at most a bit larger than itself times the factor.
            if (factor == 1 || fitsLong((highs[i] ^ highs[i] >> 63) + 1, factor)) {
                highs[i] = highs[i] * factor + Math.unsignedMultiplyHigh(lows[i], factor);
                lows[i] *= factor;
            } else {
                BigInteger unscaled = rescaleAny(highs[i], lows[i], scales[i]);
                highs[i] = unscaled.shiftRight(Long.SIZE).longValue();
                lows[i] = unscaled.longValue();
            }
        }
        Vector vector = Vectors.narrow(new WideVector(highs, lows, null), count);
        if (vector instanceof WideVector && !Lane.mayBeWide(type)) {
            throw tooManyDigits();
        }
        return vector;
    }

    private BigInteger rescaleAny(long high, long low, int scale) {
        BigDecimal value = new BigDecimal(Values.bigInteger(high, low), scale)
                .setScale(storedScale, RoundingMode.HALF_UP)
                .setScale(type.scale(), RoundingMode.UNNECESSARY);
        if (value.precision() > type.precision()) {
            throw tooManyDigits();
        }
        return value.unscaledValue();
    }

    private TroupeException tooManyDigits() {
        return file.corrupt("a value has too many digits for " + type.sql());
    }
}
