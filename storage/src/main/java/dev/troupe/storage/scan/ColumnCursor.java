package dev.troupe.storage.scan;

import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;

/** Reads any rows of one column of one section, a batch at a time. Vectors are valid until the next load. */
public interface ColumnCursor extends AutoCloseable {
    /** Makes {@code count} rows of the section the batch, from {@code firstRow} on. */
    void load(int firstRow, int count);

    Vector all();

    /** The listed rows of the batch, in any order. */
    Vector gather(int[] rows, int count, Scratch out);

    @Override
    void close();
}
