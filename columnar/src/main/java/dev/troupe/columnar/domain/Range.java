package dev.troupe.columnar.domain;

import dev.troupe.columnar.vector.Values;
import org.jspecify.annotations.Nullable;

/** The values between two bounds, in the order of {@link Values#compare}. A null bound is no bound. */
public record Range(
        @Nullable Object low, boolean lowIncluded, @Nullable Object high, boolean highIncluded) {
    public static final Range ALL = new Range(null, false, null, false);

    public static Range point(Object value) {
        return closed(value, value);
    }

    public static Range closed(@Nullable Object low, @Nullable Object high) {
        return new Range(low, low != null, high, high != null);
    }

    public boolean isPoint() {
        return low != null && high != null && Values.compare(low, high) == 0;
    }

    /** Whether every value of this range is below every value of {@code other}. */
    boolean isBefore(Range other) {
        if (high == null || other.low == null) {
            return false;
        }
        int order = Values.compare(high, other.low);
        return order < 0 || (order == 0 && !(highIncluded && other.lowIncluded));
    }

    int compareLow(Range other) {
        if (low == null || other.low == null) {
            return Boolean.compare(low != null, other.low != null);
        }
        int order = Values.compare(low, other.low);
        return order != 0 ? order : Boolean.compare(other.lowIncluded, lowIncluded);
    }

    int compareHigh(Range other) {
        if (high == null || other.high == null) {
            return Boolean.compare(high == null, other.high == null);
        }
        int order = Values.compare(high, other.high);
        return order != 0 ? order : Boolean.compare(highIncluded, other.highIncluded);
    }

    /** From the start of this range to the end of {@code other}. */
    Range through(Range other) {
        return new Range(low, lowIncluded, other.high, other.highIncluded);
    }
}
