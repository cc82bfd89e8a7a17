package dev.troupe.storage.table;

import java.util.List;

/**
 * How the values of a column, other than NULL, are spread. Shares are of all such values.
 *
 * @param quantiles the ascending bounds of an equal-depth histogram: the same share of the values lies between each
 *     two neighbours, and a frequent value repeats. A number is as {@link ValueSpread#position} gives it. Empty if unknown
 * @param frequent the values that stand out, the most frequent first
 */
public record ValueSpread(List<Double> quantiles, List<FrequentValue> frequent) {
    public static final ValueSpread UNKNOWN = new ValueSpread(List.of(), List.of());

    /** A value in the form that {@link dev.troupe.columnar.vector.Values} describes, and its share. */
    public record FrequentValue(Object value, double share) {}

    /** Where a value of the long or the double lane lies on a histogram's axis. Strings have no histogram. */
    public static double position(Object value) {
        return ((Number) value).doubleValue();
    }
}
