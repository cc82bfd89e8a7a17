package dev.troupe.storage.orc.column;

import dev.troupe.storage.orc.stream.Positions;
import dev.troupe.storage.scan.DenseValues;

/**
 * Decodes the values of a column that are not NULL, a batch at a time. Loading does only the work that it takes to find
 * the batch's end, so a batch is skipped by loading it. Vectors are valid until the next load.
 */
interface ValueDecoder extends DenseValues {
    void seek(Positions positions);

    /** Makes the next {@code count} values the batch. */
    void load(int count);
}
