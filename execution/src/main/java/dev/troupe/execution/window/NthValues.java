package dev.troupe.execution.window;

import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import org.jspecify.annotations.Nullable;

/** Takes the value at one row of each frame. Where only some rows count, it first lists those, so it never searches. */
final class NthValues implements Calculator {
    private final Surroundings.Candidates candidates;
    private final boolean @Nullable [] skipped;
    private final int position;
    private final Frames frames;
    private final Scratch picks = new Scratch();
    private final Scratch out = new Scratch();

    // The segment's start, its rows that count, and how many of those come before each offset into it.
    private int from;
    private int[] rows = {};
    private int @Nullable [] before;

    /** Counts the stored rows that {@code skipped} does not flag, from 1 at a frame's start or from -1 at its end. */
    NthValues(Surroundings.Candidates candidates, boolean @Nullable [] skipped, int position, Frames frames) {
        this.candidates = candidates;
        this.skipped = skipped;
        this.position = position;
        this.frames = frames;
    }

    @Override
    public void enter(Segment segment) {
        int[] order = segment.sorted().order();
        from = segment.from();
        rows = order;
        if (skipped != null) {
            before = segment.countPresent(skipped);
            rows = segment.context().newInts(before[segment.size()] + 1);
            for (int i = 0; i < segment.size(); i++) {
                rows[before[i]] = order[from + i];
            }
        }
    }

    @Override
    public Vector compute(Places places) {
        frames.find(places);
        int count = places.count();
        int[] picked = picks.ids(count);
        boolean[] nulls = picks.nulls(count);
        Vector values = candidates.values();
        // How many stored rows of a frame are counted before the wanted one. Below 0, it lies outside.
        int passed = Math.abs(position) - 1 - candidates.near();
        int outside = candidates.first() + candidates.near() + passed;
        boolean any = false;
        for (int i = 0; i < count; i++) {
            int start = before == null ? frames.starts()[i] : before[frames.starts()[i] - from];
            int end = before == null ? frames.ends()[i] : before[frames.ends()[i] - from];
            int size = end - start;
            boolean missing = passed - size >= candidates.far();
            if (passed >= 0 && passed < size) {
                picked[i] = rows[position > 0 ? start + passed : end - 1 - passed];
            } else {
                picked[i] = missing ? 0 : passed < 0 ? outside : outside - size;
            }
            nulls[i] = missing || values.isNull(picked[i]);
            any |= nulls[i];
        }
        return Vectors.gather(values.withNulls(null), picked, count, out).withNulls(any ? nulls : null);
    }
}
