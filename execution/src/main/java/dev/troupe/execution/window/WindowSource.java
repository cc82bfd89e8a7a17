package dev.troupe.execution.window;

import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.columnar.stream.Poll;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.execution.pipeline.ColumnView;
import dev.troupe.execution.pipeline.Context;
import dev.troupe.execution.rows.SliceSource;
import dev.troupe.execution.sort.SortedRows;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The sorted rows from {@code from} up to {@code to}, with the columns that are {@linkplain WindowLayout#offered offered}. */
final class WindowSource implements BatchSource {
    /** A thread takes the partitions that start within this many batches. */
    private static final int SEGMENT_BATCHES = 4;

    private final WindowLayout layout;
    private final SortedRows sorted;
    private final int from;
    private final int to;
    private final Surroundings surroundings;
    private final Context context;
    private final AtomicLong dealt;

    WindowSource(WindowLayout layout, SortedRows sorted, int from, int to, Surroundings surroundings, Context context) {
        this.layout = layout;
        this.sorted = sorted;
        this.from = from;
        this.to = to;
        this.surroundings = surroundings;
        this.context = context.child();
        dealt = new AtomicLong(sorted.partitionStart(from));
    }

    @Override
    public BatchSource.Reader newReader() {
        return new SegmentReader();
    }

    @Override
    public int usefulReaders() {
        return layout.partitionBy().isEmpty() || surroundings instanceof Excerpt ? 1 : context.threadsFor(to - from);
    }

    @Override
    public void close() {
        context.memory().close();
    }

    private @Nullable Segment nextSegment() {
        long length = (long) SEGMENT_BATCHES * context.batchRows();
        for (long next = dealt.getAndAdd(length); next < to; next = dealt.getAndAdd(length)) {
            int limit = (int) Math.min(to, next + length);
            int start = sorted.nextPartition((int) next, limit);
            if (start < limit) {
                return new Segment(
                        sorted,
                        start,
                        sorted.nextPartition(limit, sorted.size()),
                        context.child().serial());
            }
        }
        return null;
    }

    private final class SegmentReader implements BatchSource.Reader {
        private final Places places = new Places(sorted, context.batchRows());
        private final SliceSource.Slicer stored = sorted.newSlicer(0);
        private final ColumnView both =
                new ColumnView(IntStream.range(0, layout.offered().size()).toArray());

        private final List<Calculator> calculators = layout.newCalculators(sorted, surroundings);
        private @Nullable Segment segment;

        @Override
        public Poll poll() {
            if (segment == null || places.next() == Math.min(to, segment.to())) {
                if (segment != null) {
                    segment.context().memory().close();
                }
                segment = nextSegment();
                if (segment == null) {
                    return Poll.FINISHED;
                }
                enter(segment);
            }
            int count = Math.min(context.batchRows(), Math.min(to, segment.to()) - places.next());
            places.advance(count);
            List<Vector> computed = new ArrayList<>(calculators.size());
            for (Calculator calculator : calculators) {
                computed.add(calculator.compute(places));
            }
            return new Poll.Ready(both.of(stored.slice(places.first(), count), Batch.of(count, computed)));
        }

        private void enter(Segment next) {
            places.moveTo(next.from(), Math.max(from, next.from()));
            for (Calculator calculator : calculators) {
                calculator.enter(next);
            }
        }
    }
}
