package dev.troupe.execution.pipeline;

import dev.troupe.columnar.stream.BatchSink;
import dev.troupe.columnar.stream.BatchSource;

/** An operator that takes all of its input before it returns a row: the sink of one pipeline and the source of the next. */
public interface Breaker extends BatchSink {
    /** The rows that it returns. Called once, after {@link #finish}; the breaker is closed after this source. */
    BatchSource result();
}
