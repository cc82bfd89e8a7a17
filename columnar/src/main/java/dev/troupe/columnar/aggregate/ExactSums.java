package dev.troupe.columnar.aggregate;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.function.kernel.Int128;
import dev.troupe.columnar.function.kernel.Limits;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.columnar.vector.WideVector;
import dev.troupe.types.DecimalType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Sums integers, decimals and intervals without loss. A group's sum is {@code sums[g] + carries[g] * 2^64}, both
 * signed, and the carries exist only once some sum has left 64 bits.
 */
final class ExactSums extends Accumulator {
    /** The carry of a sum that has left 128 bits. It stays, through merging too, and fits no type. */
    private static final long LOST = Long.MAX_VALUE;

    private final long[] banks = new long[Groups.BANKS * Groups.MOST_BANKED_GROUPS];
    private long[] sums = {};
    private long @Nullable [] carries;

    ExactSums(Reservation memory) {
        super(Long.BYTES, memory);
    }

    /** Complete sums as values of the state's type. One that does not fit is an error, or for {@code try_sum} NULL. */
    static Vector checked(Vector sums, int count, State state) {
        Vector narrowest = Vectors.narrow(sums, count);
        long smallest = Limits.smallest(state.type());
        long largest = Limits.largest(state.type());
        if (narrowest instanceof LongVector && largest == Long.MAX_VALUE) {
            return narrowest;
        }
        Int128 sum = new Int128();
        boolean[] nulls = new boolean[count];
        for (int i = 0; i < count; i++) {
            long low = narrowest instanceof WideVector wide ? wide.lows()[i] : ((LongVector) narrowest).values()[i];
            sum.set(narrowest instanceof WideVector wide ? wide.highs()[i] : low >> 63, low);
            boolean fits = sum.fitsLong()
                    ? low >= smallest && low <= largest
                    : state.type() instanceof DecimalType decimal && sum.hasAtMostDigits(decimal.precision());
            if (!fits && !sums.isNull(i) && state.reduction() != Reduction.TRY_SUM) {
                throw new TroupeException(
                        ErrorCode.ARITHMETIC_OVERFLOW,
                        "A sum does not fit in " + state.type().sql() + ". Use try_sum to get NULL for it.",
                        state.origin());
            }
            nulls[i] = !fits || sums.isNull(i);
        }
        return state.reduction() == Reduction.TRY_SUM ? Vectors.narrow(narrowest.withNulls(nulls), count) : narrowest;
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
                carry(ids[i], wide.highs()[i] == LOST ? LOST : wide.highs()[i] - (wide.lows()[i] >> 63));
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
        long before = carries[group];
        long after = before + amount;
        carries[group] = before == LOST || amount == LOST || ((before ^ after) & (amount ^ after)) < 0 ? LOST : after;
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
}
