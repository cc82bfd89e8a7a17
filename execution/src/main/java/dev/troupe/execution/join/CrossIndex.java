package dev.troupe.execution.join;

import dev.troupe.columnar.vector.Vectors;
import dev.troupe.execution.pipeline.Context;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The index of a nested loop, and of an empty build side: one chain of all rows, whatever the keys. */
final class CrossIndex implements ChainIndex {
    private final int rows;
    private final int @Nullable [] links;

    CrossIndex(int rows, Context context) {
        this.rows = rows;
        if (rows > 1) {
            links = context.newInts(rows);
            Arrays.setAll(links, row -> row + 1 < rows ? row + 1 : END);
        } else {
            links = null;
        }
    }

    @Override
    public void find(Lookup lookup, Pairs found) {
        found.count = rows == 0 ? 0 : lookup.count;
        System.arraycopy(Vectors.identity(found.count), 0, found.probeRows, 0, found.count);
        Arrays.fill(found.buildRows, 0, found.count, 0);
    }

    @Override
    public int @Nullable [] links() {
        return links;
    }
}
