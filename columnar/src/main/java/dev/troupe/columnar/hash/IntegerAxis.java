package dev.troupe.columnar.hash;

import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Vector;

/** A range of integers. It refuses other numbers, and decimals that have left 64 bits. */
final class IntegerAxis implements Axis {
    private long first;
    private int span;

    long first() {
        return first;
    }

    @Override
    public int span() {
        return span;
    }

    @Override
    public boolean tryOffsets(Vector column, int count, int[] offsets) {
        if (!(column instanceof LongVector(long[] values, boolean[] nulls))) {
            return false;
        }
        boolean covered = subtract(values, first, span - 1L, count, offsets);
        if (covered || nulls == null) {
            return covered;
        }
        for (int i = 0; i < count; i++) {
            if (!nulls[i] && Long.compareUnsigned(values[i] - first, span) >= 0) {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean tryCover(Vector known, int knownCount, Vector batch, int count, long mostSpan) {
        if (!(known instanceof LongVector before && batch instanceof LongVector now)) {
            return false;
        }
        long[] bounds = {Long.MAX_VALUE, Long.MIN_VALUE};
        include(before, knownCount, bounds);
        include(now, count, bounds);
        long min = bounds[0] <= bounds[1] ? bounds[0] : first;
        long max = bounds[0] <= bounds[1] ? bounds[1] : first;
        // Staying clear of the ends of the type keeps all arithmetic on the range exact.
        if (min < Long.MIN_VALUE / 4 || max > Long.MAX_VALUE / 4) {
            return false;
        }
        long last = first + span - 1;
        long room = span == 0 ? 0 : max - min + 1;
        long low = min < first || span == 0 ? min - room : Math.max(first, min - room);
        long high = max > last || span == 0 ? max + room : Math.min(last, max + room);
        if (high - low >= mostSpan) {
            return false;
        }
        first = low;
        span = (int) (high - low + 1);
        return true;
    }

    private static boolean subtract(long[] values, long first, long largest, int count, int[] offsets) {
        long signs = 0;
        for (int i = 0; i < count; i++) {
            long offset = values[i] - first;
            signs |= offset | (largest - offset);
        }
        for (int i = 0; i < count; i++) {
            offsets[i] = (int) (values[i] - first);
        }
        return signs >= 0;
    }

    private static void include(LongVector column, int count, long[] bounds) {
        long min = bounds[0];
        long max = bounds[1];
        for (int i = 0; i < count; i++) {
            if (!column.isNull(i)) {
                min = Math.min(min, column.values()[i]);
                max = Math.max(max, column.values()[i]);
            }
        }
        bounds[0] = min;
        bounds[1] = max;
    }
}
