package dev.troupe.execution.rows;

import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.columnar.stream.Poll;
import dev.troupe.columnar.vector.Batch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** Deals out the positions from 0 up to a count, a batch at a time, and has a {@link Slicer} turn them into rows. */
public final class SliceSource implements BatchSource {
    private final int size;
    private final int batchRows;
    private final int readers;
    private final Supplier<Slicer> slicers;
    private final AtomicLong dealt = new AtomicLong();

    /** One reader's way to the rows. */
    public interface Slicer {
        /** The rows at {@code count} positions, which may be fewer or none. */
        Batch slice(int from, int count);
    }

    public SliceSource(int size, int batchRows, int readers, Supplier<Slicer> slicers) {
        this.size = size;
        this.batchRows = batchRows;
        this.readers = readers;
        this.slicers = slicers;
    }

    public static BatchSource inOrder(Batch rows, int batchRows) {
        Slice slice = new Slice();
        return new SliceSource(rows.size(), batchRows, 1, () -> (from, count) -> slice.of(rows, from, count));
    }

    @Override
    public Reader newReader() {
        Slicer slicer = slicers.get();
        return () -> {
            for (long from = dealt.getAndAdd(batchRows); from < size; from = dealt.getAndAdd(batchRows)) {
                Batch batch = slicer.slice((int) from, (int) Math.min(batchRows, size - from));
                if (batch.size() > 0) {
                    return new Poll.Ready(batch);
                }
            }
            return Poll.FINISHED;
        };
    }

    @Override
    public int usefulReaders() {
        return readers;
    }

    @Override
    public void close() {}
}
