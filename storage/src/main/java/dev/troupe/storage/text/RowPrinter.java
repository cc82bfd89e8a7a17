package dev.troupe.storage.text;

import dev.troupe.columnar.vector.Batch;
import java.io.IOException;

/** Prints batches to a stream, in UTF-8. It belongs to one thread, and holds nothing back between calls. */
public interface RowPrinter {
    /** Prints what comes before the first row. */
    default void start() throws IOException {}

    void print(Batch batch) throws IOException;
}
