package dev.troupe.execution.spill;

import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.stream.BatchSink;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.execution.pipeline.Context;
import dev.troupe.execution.pipeline.Job;
import dev.troupe.execution.rows.RowStore;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Collects an operator's input in a {@link RowStore}, as long as the rows and the work on them are within its allowance.
 * Past that, all rows go to writers of the operator's choice instead, the stored ones first.
 */
public final class SpillingStore {
    /** The store is emptied so many batches for each that comes, which keeps every step short. */
    private static final int BATCHES_PER_STEP = 8;

    private final int workBytesPerRow;
    private final Reservation memory;
    private final Reservation storeMemory;
    private final RowStore store;
    private final Supplier<BatchSink.Writer> overflows;
    private volatile boolean overflowed;

    /** {@code workBytesPerRow} is what the operator will need besides the rows. It ends the pledge when it has that. */
    public SpillingStore(
            List<? extends Expression> columns,
            int workBytesPerRow,
            Context context,
            Supplier<BatchSink.Writer> overflows) {
        this.workBytesPerRow = workBytesPerRow;
        this.overflows = overflows;
        Context own = context.child();
        memory = context.memory();
        storeMemory = own.memory();
        store = new RowStore(columns, own);
    }

    /** Goes on, once all writers have finished, with the rows or with the news that they have overflowed. */
    public Job then(Function<RowStore, Job> inMemory, Supplier<Job> onDisk) {
        if (!overflowed) {
            return inMemory.apply(store);
        }
        storeMemory.close();
        memory.endPledge();
        return onDisk.get();
    }

    public BatchSink.Writer newWriter() {
        return new BatchSink.Writer() {
            private BatchSink.@Nullable Writer overflow;

            @Override
            public @Nullable CompletionStage<?> write(Batch batch) {
                if (overflowed && store.size() == 0) {
                    return overflow().write(batch);
                }
                store.add(batch);
                if (overflowed || store.isCrowded() || !memory.tryPledge(store.bytesToCome(workBytesPerRow))) {
                    overflowed = true;
                    drain(BATCHES_PER_STEP);
                }
                return null;
            }

            @Override
            public void finish() {
                if (overflowed) {
                    drain(Integer.MAX_VALUE);
                }
                if (overflow != null) {
                    overflow.finish();
                }
            }

            private void drain(int batches) {
                for (int i = 0; i < batches; i++) {
                    Batch stored = store.poll();
                    if (stored == null) {
                        return;
                    }
                    overflow().write(stored);
                }
            }

            private BatchSink.Writer overflow() {
                if (overflow == null) {
                    overflow = overflows.get();
                }
                return overflow;
            }
        };
    }
}
