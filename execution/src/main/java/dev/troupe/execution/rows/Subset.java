package dev.troupe.execution.rows;

import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.SelectedBatch;
import org.jspecify.annotations.Nullable;

/** Views of some rows of a batch, each at most once and in their order. One instance serves batch after batch. */
public final class Subset {
    private final SelectedBatch view = new SelectedBatch();
    private final Scratch listed = new Scratch();

    /** The first {@code count} of {@code rows}, which ascend. If that is all of them, it is the batch itself. */
    public Batch of(Batch batch, int[] rows, int count) {
        return count == batch.size() ? batch : view.select(batch, rows, count);
    }

    /** The rows {@code i} for which {@code flags[offset + i]} is {@code wanted}. */
    public Batch where(Batch batch, boolean[] flags, int offset, boolean wanted) {
        int size = batch.size();
        int[] rows = listed.ids(size);
        int count = 0;
        for (int i = 0; i < size; i++) {
            rows[count] = i;
            count += flags[offset + i] == wanted ? 1 : 0;
        }
        return of(batch, rows, count);
    }

    /** Removes the rows that are NULL from the first {@code count} of {@code rows}, and returns how many are left. */
    public static int dropNulls(boolean @Nullable [] nulls, int[] rows, int count) {
        if (nulls == null) {
            return count;
        }
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            rows[kept] = row;
            kept += nulls[row] ? 0 : 1;
        }
        return kept;
    }
}
