package dev.troupe.execution.rows;

import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Scratch;

/** Views of a run of rows. One instance serves batch after batch. */
public final class Slice {
    private final Subset subset = new Subset();
    private final Scratch listed = new Scratch();

    public Batch of(Batch batch, int from, int count) {
        int[] rows = listed.ids(count);
        for (int i = 0; i < count; i++) {
            rows[i] = from + i;
        }
        return subset.of(batch, rows, count);
    }
}
