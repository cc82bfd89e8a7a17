package dev.troupe.execution.pipeline;

import dev.troupe.columnar.stream.BatchSink;
import dev.troupe.columnar.vector.Batch;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Counts what one operator does in one task. Rows cost an addition for each batch. Time and bytes are taken only if the
 * meter is {@code timed}. Thread-safe.
 */
public final class Meter {
    /** For work that nobody asks about. */
    static final Meter NONE = new Meter(false);

    private final boolean timed;
    private final LongAdder rows = new LongAdder();
    private final LongAdder bytes = new LongAdder();
    private final LongAdder busy = new LongAdder();

    public Meter(boolean timed) {
        this.timed = timed;
    }

    /** {@code job} at the expense of this meter, and what follows it at that of {@code outer} again. */
    public Job charged(Job job, Meter outer) {
        return timed ? new Job.Sequence(List.of(new Job.Charge(this), job, new Job.Charge(outer))) : job;
    }

    public long rows() {
        return rows.sum();
    }

    /** Of the columns that were asked for. */
    public long bytes() {
        return bytes.sum();
    }

    /** Over all threads. */
    public long busyNanos() {
        return Math.max(0, busy.sum());
    }

    long start() {
        return timed ? System.nanoTime() : 0;
    }

    void stop(long start) {
        if (timed) {
            busy.add(System.nanoTime() - start);
        }
    }

    /** Counts the batches that pass, for one thread. */
    UnaryOperator<Batch> counter() {
        UnaryOperator<Batch> view = timed ? new WeighedBatch(bytes)::of : UnaryOperator.identity();
        return batch -> {
            rows.add(batch.size());
            return view.apply(batch);
        };
    }

    /** A whole pipeline is charged to its {@code source}. This takes over the time of a transform in it. */
    Transform claim(Transform transform, Meter source) {
        return !timed
                ? transform
                : new Transform() {
                    @Override
                    public void accept(Batch input) {
                        long start = start();
                        transform.accept(input);
                        takeOver(start, source);
                    }

                    @Override
                    public @Nullable Batch next() {
                        long start = start();
                        Batch batch = transform.next();
                        takeOver(start, source);
                        return batch;
                    }
                };
    }

    /** Likewise for the pipeline's sink. */
    BatchSink.Writer claim(BatchSink.Writer writer, Meter source) {
        return !timed
                ? writer
                : new BatchSink.Writer() {
                    @Override
                    public @Nullable CompletionStage<?> write(Batch batch) {
                        long start = start();
                        CompletionStage<?> until = writer.write(batch);
                        takeOver(start, source);
                        return until;
                    }

                    @Override
                    public void finish() {
                        long start = start();
                        writer.finish();
                        takeOver(start, source);
                    }
                };
    }

    private void takeOver(long start, Meter source) {
        long nanos = System.nanoTime() - start;
        busy.add(nanos);
        source.busy.add(-nanos);
    }
}
