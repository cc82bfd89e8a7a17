package dev.troupe.storage.stats;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.stream.BatchSink;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.storage.load.ReportingSink;
import dev.troupe.types.StructType;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Tallies each column. Its report is the bytes of a {@link TableTally}. */
public final class TallySink implements ReportingSink {
    private final StructType schema;
    private final Reservation memory;
    private final TableTally total;

    public TallySink(StructType schema, Reservation memory) {
        this.schema = schema;
        this.memory = memory.child("column statistics");
        total = new TableTally(schema);
    }

    @Override
    public BatchSink.Writer newWriter() {
        return new BatchSink.Writer() {
            private @Nullable TableTally part;

            @Override
            public @Nullable CompletionStage<?> write(Batch batch) {
                if (part == null) {
                    memory.grow(TableTally.bytesFor(schema));
                    part = new TableTally(schema);
                }
                part.add(batch);
                return null;
            }

            @Override
            public void finish() {
                if (part != null) {
                    byte[] bytes = part.toBytes();
                    synchronized (total) {
                        total.merge(bytes);
                    }
                }
            }
        };
    }

    @Override
    public void finish() {}

    @Override
    public byte[] report() {
        return total.toBytes();
    }

    @Override
    public void close() {
        memory.close();
    }
}
