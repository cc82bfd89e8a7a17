package dev.troupe.columnar.stream;

/** A supply of rows that several threads drain together. Each row goes to exactly one reader. */
public interface BatchSource extends AutoCloseable {
    /** A reader for one thread at a time. */
    Reader newReader();

    /** The most readers that there is work for. With one reader, a source that has an order keeps it. */
    int usefulReaders();

    /** Frees the source and its readers, drained or not. No reader is in a call at that time. */
    @Override
    void close();

    /** One thread's end of a source. */
    interface Reader {
        /** Never waits for another thread or node. It ends the loan of the previous batch. */
        Poll poll();
    }
}
