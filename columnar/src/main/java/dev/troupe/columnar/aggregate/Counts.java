package dev.troupe.columnar.aggregate;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Vector;
import java.util.Arrays;

/** Counts rows, or adds up counts. */
final class Counts extends Accumulator {
    private final boolean merging;
    private long[] counts = {};

    Counts(boolean merging, Reservation memory) {
        super(Long.BYTES, memory);
        this.merging = merging;
    }

    @Override
    void grow(int from, int to) {
        counts = Arrays.copyOf(counts, to);
    }

    @Override
    void fold(Groups groups, Vector values) {
        if (merging) {
            total(groups.ids(), ((LongVector) values).values(), groups.rowCount(), counts);
        } else if (groups.groupCount() == 1) {
            counts[0] += groups.rowCount();
        } else if (groups.isBanked()) {
            int[] sizes = groups.bankSizes();
            for (int bank = 0; bank < groups.groupCount() * Groups.BANKS; bank++) {
                counts[bank / Groups.BANKS] += sizes[bank];
            }
        } else {
            count(groups.ids(), groups.rowCount(), counts);
        }
    }

    @Override
    Vector view(int groupCount) {
        return new LongVector(counts, null);
    }

    @Override
    boolean startsAsNull() {
        return false;
    }

    private static void count(int[] ids, int rows, long[] counts) {
        for (int i = 0; i < rows; i++) {
            counts[ids[i]]++;
        }
    }

    /** Adds each value to its cell, with no thought of overflow. */
    static void total(int[] cells, long[] values, int rows, long[] totals) {
        for (int i = 0; i < rows; i++) {
            totals[cells[i]] += values[i];
        }
    }
}
