package dev.troupe.storage.format;

import dev.troupe.columnar.vector.Batch;

/** Turns batches into the content of one file. It belongs to one thread at a time. */
public interface FormatWriter extends AutoCloseable {
    void write(Batch batch);

    /** Hands all that is left to the file, which the caller then finishes. */
    void finish();

    /** Frees the writer, finished or not. */
    @Override
    void close();
}
