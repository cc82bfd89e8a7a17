package dev.troupe.storage.text;

import dev.troupe.columnar.vector.Batch;

/** One thread's parser of chunks. It examines all stored columns, so that what is malformed does not depend on the query. */
public interface RecordParser<L extends Layout> {
    void start(Chunk<L> chunk);

    /**
     * Up to {@code rows} more records of the chunk; none at its end. The batch has the stored columns, of which only the
     * requested ones may be asked for.
     */
    Batch parse(int rows, Faults faults);
}
