package dev.troupe.execution.window;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.columnar.stream.Poll;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.SelectedBatch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.execution.pipeline.ColumnView;
import dev.troupe.execution.pipeline.Context;
import dev.troupe.execution.pipeline.Input;
import dev.troupe.execution.pipeline.Job;
import dev.troupe.execution.pipeline.Route;
import dev.troupe.execution.sort.SortedRows;
import dev.troupe.execution.sort.Sorting;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.WindowCall;
import dev.troupe.optimizer.plan.WindowFunction;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The window operator. The caller frees the context's memory. */
public final class Windowing {
    /** A thread takes the partitions that start within this many batches. */
    private static final int SEGMENT_BATCHES = 4;

    private final Operator.Window window;
    private final WindowLayout layout;
    private final Context context;

    private Windowing(Operator.Window window, List<ColumnRef> output, Context context) {
        this.window = window;
        this.context = context;
        layout = new WindowLayout(window, output);
    }

    public static Job job(Operator.Window window, Input input, List<ColumnRef> output, Route route, Context context) {
        Windowing windowing = new Windowing(window, output, context);
        WindowLayout layout = windowing.layout;
        Input stored = new Input(
                layout.storedColumns(),
                input.estimatedRows(),
                next -> input.into(next.computing(layout.storedValues(), input.columns())));
        return Sorting.partitions(
                layout.partitionBy(),
                layout.orderBy(),
                windowing.wantedRanks(),
                stored,
                context,
                sorted -> context.pump(
                        windowing.new Source(sorted), route.computing(layout.results(), layout.offered())));
    }

    private WindowFunction.Rank wantedRanks() {
        return window.calls().stream()
                .map(WindowCall::function)
                .filter(WindowFunction.Rank.class::isInstance)
                .map(WindowFunction.Rank.class::cast)
                .min(Comparator.comparingLong(WindowFunction.Rank::most))
                .orElse(new WindowFunction.Rank(WindowFunction.Numbering.ROW_NUMBER));
    }

    private final class Source implements BatchSource {
        private final SortedRows sorted;
        private final AtomicLong dealt = new AtomicLong();

        Source(SortedRows sorted) {
            this.sorted = sorted;
        }

        @Override
        public Reader newReader() {
            return new SegmentReader(sorted, this::nextSegment);
        }

        private @Nullable Segment nextSegment() {
            long length = (long) SEGMENT_BATCHES * context.batchRows();
            for (long next = dealt.getAndAdd(length); next < sorted.size(); next = dealt.getAndAdd(length)) {
                int limit = (int) Math.min(sorted.size(), next + length);
                int from = sorted.nextPartition((int) next, limit);
                if (from < limit) {
                    return new Segment(
                            sorted,
                            from,
                            sorted.nextPartition(limit, sorted.size()),
                            new Context(context.batchRows(), 1, context.memory().child("window")));
                }
            }
            return null;
        }

        @Override
        public int usefulReaders() {
            return window.partitionBy().isEmpty() ? 1 : context.threadsFor(sorted.size());
        }

        @Override
        public void close() {}
    }

    private final class SegmentReader implements BatchSource.Reader {
        private final SortedRows sorted;
        private final Supplier<@Nullable Segment> segments;
        private final Places places;
        private final SelectedBatch view = new SelectedBatch();
        private final ColumnView both =
                new ColumnView(IntStream.range(0, layout.offered().size()).toArray());
        private final Scratch listed = new Scratch();
        private final List<Calculator> calculators;
        private @Nullable Segment segment;

        SegmentReader(SortedRows sorted, Supplier<@Nullable Segment> segments) {
            this.sorted = sorted;
            this.segments = segments;
            places = new Places(sorted, context.batchRows());
            calculators = layout.newCalculators(sorted);
        }

        @Override
        public Poll poll() {
            if (segment == null || places.next() == segment.to()) {
                if (segment != null) {
                    segment.context().memory().close();
                }
                segment = segments.get();
                if (segment == null) {
                    return Poll.FINISHED;
                }
                places.moveTo(segment.from());
                for (Calculator calculator : calculators) {
                    calculator.enter(segment);
                }
            }
            int count = Math.min(context.batchRows(), segment.to() - places.next());
            places.advance(count);
            List<Vector> computed = new ArrayList<>(calculators.size());
            for (Calculator calculator : calculators) {
                computed.add(calculator.compute(places));
            }
            return new Poll.Ready(both.of(
                    view.select(sorted.rows(), segment.rows(places.first(), count, listed), count),
                    Batch.of(count, computed)));
        }
    }
}
