package dev.troupe.storage;

import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.columnar.stream.Poll;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.storage.table.ScanRequest;
import dev.troupe.storage.table.Split;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The rows of a {@link dev.troupe.storage.table.ListTable}, in their order. */
final class ValueSource implements BatchSource {
    private final ScanRequest request;
    private final Split.OfValues split;
    private final AtomicLong dealt = new AtomicLong();

    ValueSource(ScanRequest request, Split.OfValues split) {
        this.request = request;
        this.split = split;
    }

    @Override
    public BatchSource.Reader newReader() {
        List<VectorBuilder> builders = request.columns().stream()
                .map(column -> VectorBuilder.unreserved(column.dataType()))
                .toList();
        return () -> {
            long from = dealt.getAndAdd(request.batchRows());
            if (from >= split.rowCount()) {
                return Poll.FINISHED;
            }
            int count = (int) Math.min(request.batchRows(), split.rowCount() - from);
            for (int i = 0; i < builders.size(); i++) {
                List<@Nullable Object> column = Objects.requireNonNull(
                        split.columns().get(request.columns().get(i).name()));
                builders.get(i).clear();
                column.subList((int) from, (int) from + count).forEach(builders.get(i)::appendValue);
            }
            return new Poll.Ready(
                    Batch.of(count, builders.stream().map(VectorBuilder::vector).toList()));
        };
    }

    @Override
    public int usefulReaders() {
        return 1;
    }

    @Override
    public void close() {}
}
