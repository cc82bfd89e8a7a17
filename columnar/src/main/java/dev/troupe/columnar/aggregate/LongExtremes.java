package dev.troupe.columnar.aggregate;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Vector;
import java.util.Arrays;

/** Keeps the least or the greatest long. */
final class LongExtremes extends Accumulator {
    /** All ones for a maximum: complementing both sides reverses a comparison. */
    private final long flip;

    private long[] best = {};

    LongExtremes(boolean max, Reservation memory) {
        super(Long.BYTES, memory);
        flip = max ? -1 : 0;
    }

    @Override
    void grow(int from, int to) {
        best = Arrays.copyOf(best, to);
        Arrays.fill(best, from, to, Long.MAX_VALUE ^ flip);
    }

    @Override
    void fold(Groups groups, Vector values) {
        int[] ids = groups.ids();
        long[] longs = ((LongVector) values).values();
        for (int i = 0; i < groups.rowCount(); i++) {
            if ((longs[i] ^ flip) < (best[ids[i]] ^ flip)) {
                best[ids[i]] = longs[i];
            }
        }
    }

    @Override
    Vector view(int groupCount) {
        return new LongVector(best, null);
    }
}
