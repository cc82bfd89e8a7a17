package dev.troupe.execution.window;

import dev.troupe.columnar.aggregate.Accumulator;
import dev.troupe.columnar.aggregate.Groups;
import dev.troupe.columnar.aggregate.State;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Any state over any frames, by a segment tree: level {@code k} has the state of each aligned run of {@code 2^k} rows, and
 * a frame is at most two runs of each level. Both building and asking use the accumulators of grouping, a batch at a
 * time, and merge runs from left to right. A level is built when a frame is first long enough to need it.
 */
final class StateTree implements FrameStates.Summary {
    private final State merged;
    private final Segment segment;
    private final List<Vector> levels = new ArrayList<>();
    private final Groups all = new Groups();
    private final Groups some = new Groups();
    private final Scratch runs = new Scratch();
    private final Scratch owners = new Scratch();
    private final Scratch gathered = new Scratch();
    private @Nullable Reservation answerMemory;

    StateTree(State state, Vector values, Segment segment) {
        this.segment = segment;
        merged = state.mergedFrom(new ColumnRef(0, "state", state.partialType()));
        levels.add(fold(
                state,
                segment.size(),
                0,
                (from, count) ->
                        Vectors.gather(values, segment.rows(segment.from() + from, count, runs), count, gathered)));
    }

    @Override
    public Vector of(Frames frames, Places places) {
        if (answerMemory != null) {
            answerMemory.close();
        }
        answerMemory = segment.context().memory().child("window");
        Accumulator answers = merged.newAccumulator(answerMemory);
        int count = places.count();
        int longest = 0;
        for (int i = 0; i < count; i++) {
            longest = Math.max(longest, frames.ends()[i] - frames.starts()[i]);
        }
        int height = Integer.SIZE - Integer.numberOfLeadingZeros(longest);
        all.set(Vectors.identity(count), count, count);
        for (int level = 0; level < height; level++) {
            add(level, false, frames, count, answers);
        }
        for (int level = height - 1; level >= 0; level--) {
            add(level, true, frames, count, answers);
        }
        return answers.values(count);
    }

    /** Adds to each frame the run of this level at its left or right end, unless that is half of a longer one in the frame. */
    private void add(int level, boolean right, Frames frames, int count, Accumulator answers) {
        Vector states = level(level);
        int[] picked = runs.ids(count);
        int[] rows = owners.ids(count);
        int taken = 0;
        for (int i = 0; i < count; i++) {
            int low = (frames.starts()[i] - segment.from() + (1 << level) - 1) >> level;
            int high = (frames.ends()[i] - segment.from()) >> level;
            picked[taken] = right ? high - 1 : low;
            rows[taken] = i;
            taken += low < high ? (right ? high : low) & 1 : 0;
        }
        if (taken > 0) {
            answers.add(some.select(all, rows, taken), Vectors.gather(states, picked, taken, gathered));
        }
    }

    private Vector level(int level) {
        if (level == levels.size()) {
            Vector below = levels.getLast();
            levels.add(fold(
                    merged,
                    segment.size() >> level << 1,
                    1,
                    (from, count) -> Vectors.slice(below, from, count, gathered)));
        }
        return levels.get(level);
    }

    private interface Slices {
        Vector of(int from, int count);
    }

    /** The state of each {@code 2^shift} of {@code size} values. */
    private Vector fold(State state, int size, int shift, Slices values) {
        Accumulator accumulator = state.newAccumulator(segment.context().memory());
        Groups groups = new Groups();
        for (int from = 0; from < size; from += segment.context().batchRows()) {
            int count = Math.min(segment.context().batchRows(), size - from);
            int[] ids = owners.ids(count);
            for (int i = 0; i < count; i++) {
                ids[i] = (from + i) >> shift;
            }
            accumulator.add(groups.set(ids, count, ids[count - 1] + 1), values.of(from, count));
        }
        return accumulator.values(size >> shift);
    }
}
