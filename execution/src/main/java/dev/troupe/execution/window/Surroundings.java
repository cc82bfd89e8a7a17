package dev.troupe.execution.window;

import dev.troupe.columnar.aggregate.State;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.optimizer.plan.Frame;
import dev.troupe.optimizer.plan.WindowFunction;

/** What the rest of a partition adds to the rows at hand. Unless they are an {@link Excerpt}, there is no rest. */
interface Surroundings {
    Surroundings NONE = new Surroundings() {};

    /** A state over frames, of the stored column at {@code column}. */
    record Fold(State state, int column, Frame frame) {}

    /**
     * The value at one row of frames, of the stored column at {@code column}.
     *
     * @param counted the stored column that is NULL in the rows that have no position, or -1
     */
    record Choice(int column, int counted, int position, Frame frame) {}

    /**
     * Values to choose from: those of the stored rows, and after them from {@code first} on those of a frame's rows outside,
     * in the direction of counting. {@code near} of them are counted before the stored rows, and {@code far} after.
     */
    record Candidates(Vector values, int first, int near, int far) {}

    default Calculator ranks(WindowFunction.Numbering numbering) {
        return new Ranks(numbering);
    }

    default Calculator ntiles(int buckets) {
        return new Ntiles(buckets);
    }

    /** The summary of whole frames, from that of their stored rows. */
    default FrameStates.Summary complete(Fold fold, FrameStates.Summary within) {
        return within;
    }

    default Candidates candidates(Choice choice, Vector values) {
        return new Candidates(values, 0, 0, 0);
    }
}
