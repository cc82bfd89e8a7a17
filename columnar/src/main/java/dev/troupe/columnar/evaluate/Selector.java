package dev.troupe.columnar.evaluate;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.vector.Batch;
import java.util.List;

/** Finds the rows of batches for which a predicate is true. It belongs to one thread. */
public final class Selector {
    /** Prepares for batches that have the columns {@code input}, in order. */
    public Selector(Expression predicate, List<ColumnRef> input) {}

    /** Returns how many rows pass. {@link #rows} lists them until the next call. */
    public int select(Batch input) {
        throw new UnsupportedOperationException();
    }

    /** The rows that passed, ascending. */
    public int[] rows() {
        throw new UnsupportedOperationException();
    }
}
