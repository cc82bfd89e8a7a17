package dev.troupe.columnar.aggregate;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Values;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.columnar.vector.WideVector;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Sums integers, decimals and intervals without loss. A group's sum is {@code sums[g] + carries[g] * 2^64}, both
 * signed, and the carries exist only once some sum has left 64 bits.
 */
final class ExactSums extends Accumulator {
    private final DataType type;
    private final Origin origin;
    private final long[] banks = new long[Groups.BANKS * Groups.MOST_BANKED_GROUPS];
    private long[] sums = {};
    private long @Nullable [] carries;

    ExactSums(DataType type, Origin origin, Reservation memory) {
        super(Long.BYTES, memory);
        this.type = type;
        this.origin = origin;
    }

    /** Complete sums as values of {@code type}, or an error if one does not fit. */
    static Vector checked(Vector sums, int count, DataType type, Origin origin) {
        Vector narrowest = Vectors.narrow(sums, count);
        if (narrowest instanceof LongVector longs) {
            long largest = largestNarrow(type);
            long smallest = type instanceof DecimalType && !Lane.mayBeWide(type) ? -largest : ~largest;
            for (int i = 0; largest != Long.MAX_VALUE && i < count; i++) {
                if ((longs.values()[i] > largest || longs.values()[i] < smallest) && !longs.isNull(i)) {
                    throw overflow(type, origin);
                }
            }
        } else if (!(type instanceof DecimalType decimal && fit((WideVector) narrowest, count, decimal.precision()))) {
            throw overflow(type, origin);
        }
        return narrowest;
    }

    @Override
    void grow(int from, int to) {
        sums = Arrays.copyOf(sums, to);
        if (carries != null) {
            memory.grow((long) (to - from) * Long.BYTES);
            carries = Arrays.copyOf(carries, to);
        }
    }

    @Override
    void fold(Groups groups, Vector values) {
        int[] ids = groups.ids();
        int count = groups.rowCount();
        if (values instanceof WideVector wide) {
            for (int i = 0; i < count; i++) {
                add(ids[i], wide.lows()[i]);
                carry(ids[i], wide.highs()[i] - (wide.lows()[i] >> 63));
            }
            return;
        }
        long[] longs = ((LongVector) values).values();
        if (!groups.isBanked() || !sumsStayNarrow(longs, count)) {
            for (int i = 0; i < count; i++) {
                add(ids[i], longs[i]);
            }
        } else if (groups.groupCount() == 1) {
            add(0, total(longs, count));
        } else {
            Arrays.fill(banks, 0);
            Counts.total(groups.banks(), longs, count, banks);
            for (int bank = 0; bank < groups.groupCount() * Groups.BANKS; bank++) {
                add(bank / Groups.BANKS, banks[bank]);
            }
        }
    }

    @Override
    Vector view(int groupCount) {
        if (carries == null) {
            return new LongVector(sums, null);
        }
        for (int group = 0; group < groupCount; group++) {
            carry(group, sums[group] >> 63);
        }
        return new WideVector(carries, sums, null);
    }

    private void add(int group, long value) {
        long before = sums[group];
        long after = before + value;
        sums[group] = after;
        if (((before ^ after) & (value ^ after)) < 0) {
            carry(group, value < 0 ? -1 : 1);
        }
    }

    private void carry(int group, long amount) {
        if (carries == null) {
            memory.grow((long) sums.length * Long.BYTES);
            carries = new long[sums.length];
        }
        try {
            carries[group] = Math.addExact(carries[group], amount);
        } catch (ArithmeticException _) {
            throw overflow(type, origin);
        }
    }

    /** Whether the values are so small that no sum of them overflows. */
    private static boolean sumsStayNarrow(long[] values, int count) {
        long magnitudes = 0;
        for (int i = 0; i < count; i++) {
            magnitudes |= values[i] ^ (values[i] >> 63);
        }
        return magnitudes < Long.MAX_VALUE / 2 / count;
    }

    private static long total(long[] values, int count) {
        long total = 0;
        for (int i = 0; i < count; i++) {
            total += values[i];
        }
        return total;
    }

    private static long largestNarrow(DataType type) {
        if (type instanceof DecimalType decimal && !Lane.mayBeWide(type)) {
            return Math.powExact(10L, decimal.precision()) - 1;
        }
        return type instanceof IntervalType interval && interval.isYearMonth() ? Integer.MAX_VALUE : Long.MAX_VALUE;
    }

    private static boolean fit(WideVector sums, int count, int digits) {
        BigInteger limit = BigInteger.TEN.pow(digits);
        long surelyBelow = limit.shiftRight(Long.SIZE).longValue();
        for (int i = 0; i < count; i++) {
            long high = sums.highs()[i];
            if ((high ^ (high >> 63)) >= surelyBelow
                    && !sums.isNull(i)
                    && Values.bigInteger(high, sums.lows()[i]).abs().compareTo(limit) >= 0) {
                return false;
            }
        }
        return true;
    }

    private static TroupeException overflow(DataType type, Origin origin) {
        return new TroupeException(ErrorCode.ARITHMETIC_OVERFLOW, "A sum does not fit in " + type.sql() + ".", origin);
    }
}
