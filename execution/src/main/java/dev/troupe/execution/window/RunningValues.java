package dev.troupe.execution.window;

import dev.troupe.columnar.aggregate.Reduction;
import dev.troupe.columnar.aggregate.State;
import dev.troupe.columnar.vector.DoubleVector;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.execution.sort.SortedRows;
import org.jspecify.annotations.Nullable;

/** For frames that start with their partition: the least or greatest long so far, or the sum of doubles so far. */
final class RunningValues implements FrameStates.Summary {
    private final int from;
    private final Vector running;
    private final Scratch picks = new Scratch();
    private final Scratch out;

    private RunningValues(Vector running, Segment segment, Scratch out) {
        this.out = out;
        this.running = running;
        from = segment.from();
    }

    /** Null if the state is of another kind. */
    static @Nullable RunningValues of(State state, Vector values, Segment segment, Scratch out) {
        if (values instanceof LongVector longs
                && (state.reduction() == Reduction.MIN || state.reduction() == Reduction.MAX)) {
            return new RunningValues(
                    extremes(longs, state.reduction() == Reduction.MAX ? -1 : 0, segment), segment, out);
        }
        return values instanceof DoubleVector doubles && state.reduction() == Reduction.SUM
                ? new RunningValues(sums(doubles, segment), segment, out)
                : null;
    }

    @Override
    public Vector of(Frames frames, Places places) {
        int[] lasts = picks.ids(places.count());
        for (int i = 0; i < places.count(); i++) {
            lasts[i] = frames.ends()[i] == frames.starts()[i] ? 0 : frames.ends()[i] - from;
        }
        return Vectors.gather(running, lasts, places.count(), out);
    }

    /** Complementing both sides with {@code flip} reverses a comparison. */
    private static Vector extremes(LongVector values, long flip, Segment segment) {
        SortedRows sorted = segment.sorted();
        long[] extremes = segment.context().newLongs(segment.size() + 1);
        long best = 0;
        for (int i = 1, position = segment.from(); position < segment.to(); i++, position++) {
            int row = sorted.order()[position];
            best = sorted.startsPartition(position) ? Long.MAX_VALUE : best;
            best = values.isNull(row) ? best : Math.min(best, values.values()[row] ^ flip);
            extremes[i] = best ^ flip;
        }
        return new LongVector(extremes, noneSoFar(values, segment));
    }

    private static Vector sums(DoubleVector values, Segment segment) {
        SortedRows sorted = segment.sorted();
        segment.context().memory().grow((segment.size() + 1L) * Double.BYTES);
        double[] sums = new double[segment.size() + 1];
        for (int i = 1, position = segment.from(); position < segment.to(); i++, position++) {
            int row = sorted.order()[position];
            sums[i] = (sorted.startsPartition(position) ? 0 : sums[i - 1])
                    + (values.isNull(row) ? 0 : values.values()[row]);
        }
        return new DoubleVector(sums, noneSoFar(values, segment));
    }

    /** Entry 0 stands for an empty frame, and the segment's rows follow. */
    private static boolean[] noneSoFar(Vector values, Segment segment) {
        SortedRows sorted = segment.sorted();
        boolean[] none = segment.context().newFlags(segment.size() + 1);
        none[0] = true;
        for (int i = 1, position = segment.from(); position < segment.to(); i++, position++) {
            none[i] = values.isNull(sorted.order()[position]) && (none[i - 1] || sorted.startsPartition(position));
        }
        return none;
    }
}
