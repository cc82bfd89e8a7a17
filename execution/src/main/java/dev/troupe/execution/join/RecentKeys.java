package dev.troupe.execution.join;

import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.execution.operator.Sieve;
import dev.troupe.execution.rows.Subset;
import java.util.List;

/**
 * Drops rows whose only column repeats a number seen lately, so that a semi or anti join does not store its build
 * side's duplicates. It remembers one number for each slot of a small table, and gives up if that catches little.
 */
final class RecentKeys implements Sieve {
    private static final int SLOT_BITS = 14;
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;
    /** So few rows are cheaper to store than the table is to allocate. */
    private static final int UNSIFTED_ROWS = 1 << 12;

    private static final int PROBATION_ROWS = 1 << 17;

    private final Subset subset = new Subset();
    private final Scratch kept = new Scratch();
    private long[] recent = {};
    private long seen;
    private long dropped;

    static boolean canSift(List<Expression> columns) {
        return columns.size() == 1 && BuildSide.fitsInLong(columns.getFirst().type());
    }

    @Override
    public Batch apply(Batch batch) {
        int size = batch.size();
        boolean futile = seen > PROBATION_ROWS && dropped < seen / 4;
        seen += size;
        if (futile || seen < UNSIFTED_ROWS || !(batch.column(0) instanceof LongVector keys) || keys.nulls() != null) {
            return batch;
        }
        if (recent.length == 0) {
            recent = new long[1 << SLOT_BITS];
            // An unused slot must hold a number that belongs elsewhere. 0 belongs in this one, and 1 does not.
            recent[0] = 1;
        }
        int[] rows = kept.ids(size);
        int count = sift(keys.values(), size, recent, rows);
        dropped += size - count;
        return subset.of(batch, rows, count);
    }

    private static int sift(long[] keys, int size, long[] recent, int[] rows) {
        int count = 0;
        for (int i = 0; i < size; i++) {
            int slot = (int) ((keys[i] * MULTIPLIER) >>> (Long.SIZE - SLOT_BITS));
            rows[count] = i;
            count += recent[slot] == keys[i] ? 0 : 1;
            recent[slot] = keys[i];
        }
        return count;
    }
}
