package dev.troupe.columnar.stream;

import dev.troupe.columnar.vector.Batch;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** A consumer of rows that several threads fill together. */
public interface BatchSink extends AutoCloseable {
    /** A writer for one thread at a time. */
    Writer newWriter();

    /** Called once, after every writer has finished. */
    void finish();

    /** Called last, also after a failure or a cancellation. No writer is in a call at that time. */
    @Override
    void close();

    /** One thread's end of a sink. */
    interface Writer {
        /**
         * Takes all rows of a borrowed batch.
         *
         * @return null to go on, or what to wait for before writing again
         */
        @Nullable
        CompletionStage<?> write(Batch batch);

        void finish();
    }
}
