package dev.troupe.storage.orc.column;

import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.storage.orc.stream.Positions;
import org.jspecify.annotations.Nullable;

/**
 * Decodes the values of a column that are not NULL, a batch at a time. Loading does only the work that it takes to find
 * the batch's end, so a batch is skipped by loading it. Vectors are valid until the next load.
 */
interface ValueDecoder {
    void seek(Positions positions);

    /** Makes the next {@code count} values the batch. */
    void load(int count);

    /** The whole batch of {@code count} values. This is the last call for a batch. */
    Vector all(int count);

    /** The values at {@code rows}, which never descend; or null if it is as cheap to decode them all. */
    default @Nullable Vector pick(int[] rows, int count, Scratch out) {
        return null;
    }
}
