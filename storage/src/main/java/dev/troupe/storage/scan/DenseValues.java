package dev.troupe.storage.scan;

import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import org.jspecify.annotations.Nullable;

/** The values of a batch that are not NULL, not yet decoded. */
public interface DenseValues {
    /** The whole batch of {@code count} values. This is the last call for a batch. */
    Vector all(int count);

    /** The values at {@code rows}, which never descend; or null if it is as cheap to decode them all. */
    default @Nullable Vector pick(int[] rows, int count, Scratch out) {
        return null;
    }
}
