package dev.troupe.execution.window;

import dev.troupe.columnar.aggregate.Reduction;
import dev.troupe.columnar.aggregate.State;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Counts and exact sums: that of a frame is the difference of two running totals. */
final class PrefixSums implements FrameStates.Summary {
    private final int from;
    private final Scratch out;

    /** Null if no value is NULL. */
    private final int @Nullable [] counts;

    /** Null for a count. */
    private final long @Nullable [] sums;

    private PrefixSums(Vector values, long @Nullable [] sums, Segment segment, Scratch out) {
        this.sums = sums;
        this.out = out;
        from = segment.from();
        boolean[] nulls = values.nulls();
        counts = nulls == null ? null : segment.countPresent(nulls);
    }

    /** Null if the state is of another kind, or a sum might leave 64 bits. */
    static @Nullable PrefixSums of(State state, Vector values, Segment segment, Scratch out) {
        if (state.reduction() == Reduction.COUNT) {
            return new PrefixSums(values, null, segment, out);
        }
        if (state.reduction() != Reduction.SUM || !(values instanceof LongVector longs)) {
            return null;
        }
        int[] order = segment.sorted().order();
        long[] sums = segment.context().newLongs(segment.size() + 1);
        long magnitudes = 0;
        for (int i = 0; i < segment.size(); i++) {
            int row = order[segment.from() + i];
            long value = longs.isNull(row) ? 0 : longs.values()[row];
            magnitudes |= value ^ (value >> 63);
            sums[i + 1] = sums[i] + value;
        }
        return magnitudes < Long.MAX_VALUE / segment.size() ? new PrefixSums(values, sums, segment, out) : null;
    }

    @Override
    public Vector of(Frames frames, Places places) {
        int rows = places.count();
        int[] starts = frames.starts();
        int[] ends = frames.ends();
        long[] totals = out.longs(rows);
        for (int i = 0; i < rows; i++) {
            totals[i] = counts == null ? ends[i] - starts[i] : counts[ends[i] - from] - counts[starts[i] - from];
        }
        if (sums == null) {
            return new LongVector(totals, null);
        }
        boolean[] nulls = out.nulls(rows);
        boolean any = false;
        for (int i = 0; i < rows; i++) {
            nulls[i] = totals[i] == 0;
            any |= nulls[i];
            totals[i] = sums[ends[i] - from] - sums[starts[i] - from];
        }
        return new LongVector(totals, any ? nulls : null);
    }
}
