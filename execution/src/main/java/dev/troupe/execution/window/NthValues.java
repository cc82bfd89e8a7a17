package dev.troupe.execution.window;

import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import org.jspecify.annotations.Nullable;

/** Takes the value at one row of each frame. Where only some rows count, it first lists those, so it never searches. */
final class NthValues implements Calculator {
    private final Vector values;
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
    NthValues(Vector values, boolean @Nullable [] skipped, int position, Frames frames) {
        this.values = values;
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
        boolean any = false;
        for (int i = 0; i < count; i++) {
            int start = before == null ? frames.starts()[i] : before[frames.starts()[i] - from];
            int end = before == null ? frames.ends()[i] : before[frames.ends()[i] - from];
            boolean missing = end - start < Math.abs(position);
            picked[i] = missing ? 0 : rows[position > 0 ? start + position - 1 : end + position];
            nulls[i] = missing || values.isNull(picked[i]);
            any |= nulls[i];
        }
        return Vectors.gather(values.withNulls(null), picked, count, out).withNulls(any ? nulls : null);
    }
}
