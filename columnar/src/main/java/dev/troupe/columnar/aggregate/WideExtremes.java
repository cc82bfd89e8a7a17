package dev.troupe.columnar.aggregate;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.columnar.vector.WideVector;
import java.util.Arrays;

/** Keeps the least or the greatest decimal of more than 18 digits. */
final class WideExtremes extends Accumulator {
    private final boolean max;
    private final Scratch scratch = new Scratch();
    private long[] highs = {};
    private long[] lows = {};

    WideExtremes(boolean max, Reservation memory) {
        super(2 * Long.BYTES, memory);
        this.max = max;
    }

    @Override
    void grow(int from, int to) {
        highs = Arrays.copyOf(highs, to);
        lows = Arrays.copyOf(lows, to);
        Arrays.fill(highs, from, to, max ? Long.MIN_VALUE : Long.MAX_VALUE);
    }

    @Override
    void fold(Groups groups, Vector values) {
        WideVector wide = Vectors.wide(values, groups.rowCount(), scratch);
        for (int i = 0; i < groups.rowCount(); i++) {
            int group = groups.ids()[i];
            long high = wide.highs()[i];
            long low = wide.lows()[i];
            int order =
                    high == highs[group] ? Long.compareUnsigned(low, lows[group]) : Long.compare(high, highs[group]);
            if (max ? order > 0 : order < 0) {
                highs[group] = high;
                lows[group] = low;
            }
        }
    }

    @Override
    Vector view(int groupCount) {
        return new WideVector(highs, lows, null);
    }
}
