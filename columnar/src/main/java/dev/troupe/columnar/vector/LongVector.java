package dev.troupe.columnar.vector;

import org.jspecify.annotations.Nullable;

/**
 * Booleans (0 or 1), integers, dates (days since 1970), timestamps (microseconds), intervals (months or microseconds)
 * and unscaled decimals. A decimal of any precision may come this way, if all of the batch's values fit.
 */
@SuppressWarnings("ArrayRecordComponent")
public record LongVector(long[] values, boolean @Nullable [] nulls) implements Vector {
    @Override
    public LongVector withNulls(boolean @Nullable [] flags) {
        return new LongVector(values, flags);
    }
}
