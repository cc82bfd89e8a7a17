package dev.troupe.storage.load;

import dev.troupe.columnar.stream.BatchSink;

/** One task's share of a {@link Load}. */
public interface ReportingSink extends BatchSink {
    /** What the driver must know in order to commit. Valid after {@link #finish}. */
    byte[] report();
}
