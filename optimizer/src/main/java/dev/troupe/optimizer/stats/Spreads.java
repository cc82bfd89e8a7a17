package dev.troupe.optimizer.stats;

import dev.troupe.columnar.vector.Values;
import dev.troupe.storage.table.ValueSpread;
import java.util.List;

/** Reads shares of a column's values, other than NULL, off its histogram and its frequent values. */
final class Spreads {
    private Spreads() {}

    /** The values that are not frequent divide what those leave. */
    static double ofValue(ValueSpread spread, double distinct, Object value) {
        for (ValueSpread.FrequentValue frequent : spread.frequent()) {
            if (Values.compare(frequent.value(), value) == 0) {
                return frequent.share();
            }
        }
        return rest(spread) / Math.max(1, distinct - spread.frequent().size());
    }

    /** The share between two positions, or NaN without a histogram. */
    static double between(ValueSpread spread, double low, boolean lowIncluded, double high, boolean highIncluded) {
        List<Double> quantiles = spread.quantiles();
        return quantiles.size() < 2
                ? Double.NaN
                : below(quantiles, high, highIncluded) - below(quantiles, low, !lowIncluded);
    }

    /** How many times more pairs two columns form than they would if their values were equally frequent. */
    static double skew(ColumnEstimate one, ColumnEstimate other) {
        if (one.spread().frequent().isEmpty() || other.spread().frequent().isEmpty()) {
            return 1;
        }
        double distinct = Math.max(one.domain(), other.domain());
        double frequent = 0;
        double covered = 0;
        for (ValueSpread.FrequentValue value : one.spread().frequent()) {
            double theirs = ofValue(other.spread(), other.domain(), value.value());
            frequent += value.share() * theirs;
            covered += theirs;
        }
        double left = Math.max(1, distinct - one.spread().frequent().size());
        return Math.max(1 / distinct, distinct * (frequent + rest(one.spread()) * Math.max(0, 1 - covered) / left));
    }

    private static double rest(ValueSpread spread) {
        return Math.max(
                0,
                1
                        - spread.frequent().stream()
                                .mapToDouble(ValueSpread.FrequentValue::share)
                                .sum());
    }

    private static double below(List<Double> quantiles, double position, boolean included) {
        int next = 0;
        while (next < quantiles.size()
                && (included ? quantiles.get(next) <= position : quantiles.get(next) < position)) {
            next++;
        }
        if (next == 0 || next == quantiles.size()) {
            return next == 0 ? 0 : 1;
        }
        double start = quantiles.get(next - 1);
        return (next - 1 + (position - start) / (quantiles.get(next) - start)) / (quantiles.size() - 1);
    }
}
