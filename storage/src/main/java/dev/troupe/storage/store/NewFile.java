package dev.troupe.storage.store;

import dev.troupe.TroupeException;
import java.io.OutputStream;

/** A file that is being written, by one thread at a time. */
public interface NewFile extends AutoCloseable {
    String path();

    /** Takes the content. Closing it neither finishes nor abandons the file. */
    OutputStream stream();

    /** Waits until the file would survive a power cut, and returns its length. */
    long finish();

    /** Lets go of the file. What is left of an unfinished one is for the writer of its directory to remove. */
    @Override
    void close();

    default TroupeException failure(Exception cause) {
        return Locations.writeFailure(path(), cause);
    }
}
