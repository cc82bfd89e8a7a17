package dev.troupe.execution.pipeline;

import dev.troupe.columnar.stream.BatchSink;
import dev.troupe.columnar.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Lets any number of threads take turns at a few writers of a sink, each of which makes a file of its own. */
public final class FewWriters implements BatchSink {
    private final BatchSink sink;
    private final int most;
    private final List<Writer> writers = new ArrayList<>();
    private int handedOut;

    private FewWriters(BatchSink sink, int most) {
        this.sink = sink;
        this.most = most;
    }

    /** {@code Integer.MAX_VALUE} is no limit. */
    public static BatchSink of(BatchSink sink, int most) {
        return most == Integer.MAX_VALUE ? sink : new FewWriters(sink, most);
    }

    @Override
    public synchronized Writer newWriter() {
        if (writers.size() < most) {
            writers.add(sink.newWriter());
        }
        Writer shared = writers.get(handedOut++ % most);
        return new Writer() {
            @Override
            public @Nullable CompletionStage<?> write(Batch batch) {
                synchronized (shared) {
                    return shared.write(batch);
                }
            }

            @Override
            public void finish() {}
        };
    }

    @Override
    public synchronized void finish() {
        writers.forEach(Writer::finish);
        sink.finish();
    }

    @Override
    public void close() {
        sink.close();
    }
}
