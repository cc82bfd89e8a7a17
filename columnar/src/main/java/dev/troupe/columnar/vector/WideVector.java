package dev.troupe.columnar.vector;

import org.jspecify.annotations.Nullable;

/** Unscaled decimals as 128-bit two's complement. Only a type of more than 18 digits ever comes this way. */
@SuppressWarnings("ArrayRecordComponent")
public record WideVector(long[] highs, long[] lows, boolean @Nullable [] nulls) implements Vector {
    @Override
    public WideVector withNulls(boolean @Nullable [] flags) {
        return new WideVector(highs, lows, flags);
    }
}
