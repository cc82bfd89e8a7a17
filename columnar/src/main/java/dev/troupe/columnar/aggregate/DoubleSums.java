package dev.troupe.columnar.aggregate;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.DoubleVector;
import dev.troupe.columnar.vector.Vector;
import java.util.Arrays;

/** Sums doubles. */
final class DoubleSums extends Accumulator {
    private final double[] banks = new double[Groups.BANKS * Groups.MOST_BANKED_GROUPS];
    private double[] sums = {};

    DoubleSums(Reservation memory) {
        super(Double.BYTES, memory);
    }

    @Override
    void grow(int from, int to) {
        sums = Arrays.copyOf(sums, to);
    }

    @Override
    void fold(Groups groups, Vector values) {
        double[] doubles = ((DoubleVector) values).values();
        if (groups.isBanked()) {
            Arrays.fill(banks, 0);
            total(groups.banks(), doubles, groups.rowCount(), banks);
            for (int bank = 0; bank < groups.groupCount() * Groups.BANKS; bank++) {
                sums[bank / Groups.BANKS] += banks[bank];
            }
        } else {
            total(groups.ids(), doubles, groups.rowCount(), sums);
        }
    }

    @Override
    Vector view(int groupCount) {
        return new DoubleVector(sums, null);
    }

    private static void total(int[] cells, double[] values, int rows, double[] totals) {
        for (int i = 0; i < rows; i++) {
            totals[cells[i]] += values[i];
        }
    }
}
