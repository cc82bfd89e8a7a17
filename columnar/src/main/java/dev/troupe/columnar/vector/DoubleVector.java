package dev.troupe.columnar.vector;

import org.jspecify.annotations.Nullable;

/** Doubles, and floats widened to them. */
@SuppressWarnings("ArrayRecordComponent")
public record DoubleVector(double[] values, boolean @Nullable [] nulls) implements Vector {
    @Override
    public DoubleVector withNulls(boolean @Nullable [] flags) {
        return new DoubleVector(values, flags);
    }
}
