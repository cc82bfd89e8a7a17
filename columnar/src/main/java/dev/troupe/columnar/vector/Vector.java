package dev.troupe.columnar.vector;

import org.jspecify.annotations.Nullable;

/**
 * A read-only view of one column's values, from row 0 on. A vector has no size or SQL type of its own: its batch and
 * its plan know those, and its arrays may be longer than the batch.
 *
 * <p>At a NULL row the payload is arbitrary but safe to read: a dictionary id or a range is in bounds. A kernel
 * may compute on it, but must not fail because of it.
 */
public sealed interface Vector
        permits LongVector, WideVector, DoubleVector, BytesVector, DictionaryVector, ArrayVector, StructVector {
    /** True at each NULL row, or null if no row is NULL. */
    boolean @Nullable [] nulls();

    /** The same payload under other NULL flags. */
    Vector withNulls(boolean @Nullable [] nulls);

    default boolean isNull(int row) {
        boolean[] nulls = nulls();
        return nulls != null && nulls[row];
    }
}
