package dev.troupe.columnar.function.kernel;

import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.Values;
import dev.troupe.types.DecimalType;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** A mutable 128-bit integer. Operations that may overflow say whether they succeeded, and otherwise leave rubbish. */
public final class Int128 {
    private static final int LONG_DIGITS = Lane.NARROW_DIGITS;
    private static final long HALF_MASK = 0xFFFF_FFFFL;
    private static final long[] POWER_HIGHS = new long[DecimalType.MAX_PRECISION + 1];
    private static final long[] POWER_LOWS = new long[DecimalType.MAX_PRECISION + 1];

    static {
        POWER_LOWS[0] = 1;
        for (int i = 1; i < POWER_LOWS.length; i++) {
            POWER_LOWS[i] = POWER_LOWS[i - 1] * 10;
            POWER_HIGHS[i] = POWER_HIGHS[i - 1] * 10 + Math.unsignedMultiplyHigh(POWER_LOWS[i - 1], 10);
        }
    }

    private long high;
    private long low;

    /** Ten to a power of at most 18. */
    public static long powerOfTen(int exponent) {
        return POWER_LOWS[exponent];
    }

    public Int128 set(long newHigh, long newLow) {
        high = newHigh;
        low = newLow;
        return this;
    }

    public long high() {
        return high;
    }

    public long low() {
        return low;
    }

    public boolean fitsLong() {
        return high == low >> 63;
    }

    public int signum() {
        return high < 0 ? -1 : (high | low) == 0 ? 0 : 1;
    }

    public int compare(Int128 other) {
        return high != other.high ? Long.compare(high, other.high) : Long.compareUnsigned(low, other.low);
    }

    public BigDecimal toBigDecimal(int scale) {
        return fitsLong() ? BigDecimal.valueOf(low, scale) : new BigDecimal(Values.bigInteger(high, low), scale);
    }

    public Int128 negate() {
        return set(low == 0 ? -high : ~high, -low);
    }

    public Int128 abs() {
        return high < 0 ? negate() : this;
    }

    public boolean add(Int128 other) {
        long sumLow = low + other.low;
        long sumHigh = high + other.high + (Long.compareUnsigned(sumLow, low) < 0 ? 1 : 0);
        boolean fits = ((high ^ sumHigh) & (other.high ^ sumHigh)) >= 0;
        set(sumHigh, sumLow);
        return fits;
    }

    public boolean multiply(long factor) {
        if (fitsLong()) {
            set(Math.multiplyHigh(low, factor), low * factor);
            return true;
        }
        boolean negative = (high ^ factor) < 0;
        abs();
        long magnitude = factor < 0 ? -factor : factor;
        long upper = high * magnitude;
        long carry = Math.unsignedMultiplyHigh(low, magnitude);
        boolean fits = Math.unsignedMultiplyHigh(high, magnitude) == 0 && (upper | carry | (upper + carry)) >= 0;
        set(upper + carry, low * magnitude);
        negateIf(negative);
        return fits;
    }

    /** Multiplies by a power of ten, or for a negative exponent divides and rounds half up. */
    public boolean rescale(int exponent) {
        return rescale(exponent, RoundingMode.HALF_UP);
    }

    /** As {@link #rescale(int)}, in one of the modes that {@link #divide} has. */
    public boolean rescale(int exponent, RoundingMode mode) {
        for (int left = exponent; left > 0; left -= LONG_DIGITS) {
            if (!multiply(POWER_LOWS[Math.min(left, LONG_DIGITS)])) {
                return false;
            }
        }
        int dropped = -exponent;
        for (; dropped > LONG_DIGITS; dropped--) {
            // The digits that go first matter only in whether any is set, so the lowest digit left stands in for them.
            boolean negative = high < 0;
            boolean inexact = abs().divideMagnitude(10) != 0;
            if (inexact && (low & 1) == 0) {
                low++;
            }
            negateIf(negative);
        }
        if (dropped > 0) {
            divide(POWER_LOWS[dropped], mode);
        }
        return true;
    }

    /** Divides by a positive number. The mode is HALF_UP, HALF_EVEN, DOWN, FLOOR or CEILING. */
    public void divide(long divisor, RoundingMode mode) {
        boolean negative = high < 0;
        long remainder = abs().divideMagnitude(divisor);
        long excess = remainder - (divisor - remainder);
        boolean away = mode == RoundingMode.HALF_UP
                ? excess >= 0
                : mode == RoundingMode.HALF_EVEN
                        ? excess > 0 || (excess == 0 && (low & 1) == 1)
                        : remainder != 0 && mode == (negative ? RoundingMode.FLOOR : RoundingMode.CEILING);
        if (away && ++low == 0) {
            high++;
        }
        negateIf(negative);
    }

    public boolean hasAtMostDigits(int digits) {
        long magnitudeHigh = high >= 0 ? high : low == 0 ? -high : ~high;
        long magnitudeLow = high >= 0 ? low : -low;
        return magnitudeHigh == POWER_HIGHS[digits]
                ? Long.compareUnsigned(magnitudeLow, POWER_LOWS[digits]) < 0
                : Long.compareUnsigned(magnitudeHigh, POWER_HIGHS[digits]) < 0;
    }

    private void negateIf(boolean condition) {
        if (condition) {
            negate();
        }
    }

    /** Divides this, read as unsigned, and returns the remainder. */
    private long divideMagnitude(long divisor) {
        if (high == 0 && low >= 0) {
            long remainder = low % divisor;
            low /= divisor;
            return remainder;
        }
        // Knuth's algorithm D in base 2^32, with the divisor shifted until its top bit is set.
        int shift = Long.numberOfLeadingZeros(divisor);
        long normal = divisor << shift;
        long top = (Long.remainderUnsigned(high, divisor) << shift) | (low >>> (Long.SIZE - shift));
        long rest = low << shift;
        long first = quotientDigit(top, rest >>> 32, normal);
        long middle = ((top << 32) | (rest >>> 32)) - first * normal;
        long quotient = (first << 32) | quotientDigit(middle, rest & HALF_MASK, normal);
        long remainder = low - quotient * divisor;
        set(Long.divideUnsigned(high, divisor), quotient);
        return remainder;
    }

    private static long quotientDigit(long top, long nextDigit, long divisor) {
        long leading = divisor >>> 32;
        long digit = Long.divideUnsigned(top, leading);
        long remainder = top - digit * leading;
        while (remainder <= HALF_MASK
                && (digit > HALF_MASK
                        || Long.compareUnsigned(digit * (divisor & HALF_MASK), (remainder << 32) | nextDigit) > 0)) {
            digit--;
            remainder += leading;
        }
        return digit;
    }
}
