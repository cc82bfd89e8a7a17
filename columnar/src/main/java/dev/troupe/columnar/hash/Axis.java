package dev.troupe.columnar.hash;

import dev.troupe.columnar.vector.Vector;

/** Maps the values of one key column to the offsets from 0 up to {@link #span}, which itself stands for NULL. */
sealed interface Axis permits IntegerAxis, StringAxis {
    int span();

    /** Fills in each row's offset, with any value at NULL rows; false if a row is not covered. */
    boolean tryOffsets(Vector column, int count, int[] offsets);

    /** Covers the known keys and a batch, with room to grow; false if that would need a span above {@code mostSpan}. */
    boolean tryCover(Vector known, int knownCount, Vector batch, int count, long mostSpan);
}
