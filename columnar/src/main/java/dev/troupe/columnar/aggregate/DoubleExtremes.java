package dev.troupe.columnar.aggregate;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.DoubleVector;
import dev.troupe.columnar.vector.Vector;
import java.util.Arrays;

/** Keeps the least or the greatest double, with NaN above all others. */
final class DoubleExtremes extends Accumulator {
    private final boolean max;
    private double[] best = {};

    DoubleExtremes(boolean max, Reservation memory) {
        super(Double.BYTES, memory);
        this.max = max;
    }

    @Override
    void grow(int from, int to) {
        best = Arrays.copyOf(best, to);
        Arrays.fill(best, from, to, max ? Double.NEGATIVE_INFINITY : Double.NaN);
    }

    @Override
    void fold(Groups groups, Vector values) {
        int[] ids = groups.ids();
        double[] doubles = ((DoubleVector) values).values();
        for (int i = 0; i < groups.rowCount(); i++) {
            if (max ? isBelow(best[ids[i]], doubles[i]) : isBelow(doubles[i], best[ids[i]])) {
                best[ids[i]] = doubles[i];
            }
        }
    }

    @Override
    Vector view(int groupCount) {
        return new DoubleVector(best, null);
    }

    private static boolean isBelow(double left, double right) {
        return left < right || (Double.isNaN(right) && !Double.isNaN(left));
    }
}
