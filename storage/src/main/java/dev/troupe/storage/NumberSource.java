package dev.troupe.storage;

import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.columnar.stream.Poll;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.storage.table.ScanRequest;
import dev.troupe.storage.table.Split;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** The rows of a range. */
final class NumberSource implements BatchSource {
    private final ScanRequest request;
    private final List<Split.Numbers> splits;
    private final AtomicInteger nextSplit = new AtomicInteger();

    NumberSource(ScanRequest request, List<Split.Numbers> splits) {
        this.request = request;
        this.splits = splits;
    }

    @Override
    public BatchSource.Reader newReader() {
        return new Counter();
    }

    @Override
    public int usefulReaders() {
        return Math.max(1, splits.size());
    }

    @Override
    public void close() {}

    private final class Counter implements BatchSource.Reader {
        private final Scratch scratch = new Scratch();
        private long next;
        private long step;
        private long left;

        @Override
        public Poll poll() {
            while (left == 0) {
                int index = nextSplit.getAndIncrement();
                if (index >= splits.size()) {
                    return Poll.FINISHED;
                }
                Split.Numbers split = splits.get(index);
                next = split.first();
                step = split.step();
                left = split.rowCount();
            }
            int count = (int) Math.min(left, request.batchRows());
            long[] values = scratch.longs(count);
            if (!request.columns().isEmpty()) {
                fill(values, count, next, step);
            }
            next += count * step;
            left -= count;
            return new Poll.Ready(
                    Batch.of(count, Collections.nCopies(request.columns().size(), new LongVector(values, null))));
        }
    }

    private static void fill(long[] values, int count, long first, long step) {
        for (int i = 0; i < count; i++) {
            values[i] = first + i * step;
        }
    }
}
