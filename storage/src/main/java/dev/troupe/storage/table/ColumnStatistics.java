package dev.troupe.storage.table;

import org.jspecify.annotations.Nullable;

/**
 * Estimates for one column. They guide plans and never decide answers.
 *
 * @param distinct the number of different values other than NULL
 * @param min in the form that {@link dev.troupe.columnar.vector.Values} describes; null if unknown
 */
public record ColumnStatistics(
        double nullFraction,
        double distinct,
        @Nullable Object min,
        @Nullable Object max,
        double averageBytes,
        ValueSpread spread) {
    public ColumnStatistics(
            double nullFraction, double distinct, @Nullable Object min, @Nullable Object max, double averageBytes) {
        this(nullFraction, distinct, min, max, averageBytes, ValueSpread.UNKNOWN);
    }
}
