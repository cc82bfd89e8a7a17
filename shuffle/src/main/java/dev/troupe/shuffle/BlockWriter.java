package dev.troupe.shuffle;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.types.DataType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts one thread's rows for one partition into blocks, in the forms that its readers need. */
final class BlockWriter {
    /** Long strings end a block early, so that it stays near the size of a chunk. */
    private static final int TEXT_BYTES = 256 * 1024;

    private final Feed feed;
    private final Layout.Audience audience;
    private final int blockRows;
    private final BlockEncoder encoder;
    private final List<ColumnBuffer> columns;
    private int size;

    BlockWriter(
            Feed feed,
            Layout.Audience audience,
            List<DataType> types,
            int blockRows,
            BlockEncoder encoder,
            Reservation memory) {
        this.feed = feed;
        this.audience = audience;
        this.blockRows = blockRows;
        this.encoder = encoder;
        columns = types.stream().map(type -> new ColumnBuffer(type, memory)).toList();
    }

    /** Appends the rows that {@code rows} lists, or with no list the first {@code count}: at most a block of them. */
    void append(Batch batch, int @Nullable [] rows, int count) {
        if (size + count > blockRows) {
            flush();
        }
        long textBytes = 0;
        for (int i = 0; i < columns.size(); i++) {
            columns.get(i).append(batch.column(i), rows, count);
            textBytes += columns.get(i).textBytes();
        }
        size += count;
        if (size == blockRows || textBytes >= TEXT_BYTES) {
            flush();
        }
    }

    void flush() {
        if (size == 0) {
            return;
        }
        List<Vector> views = columns.stream().map(ColumnBuffer::view).toList();
        if (audience.remote()) {
            feed.add(encoder.encode(views, size));
        }
        if (audience.local()) {
            List<Vector> copies = new ArrayList<>();
            long bytes = Block.OVERHEAD;
            for (Vector view : views) {
                copies.add(ColumnBuffer.copy(view, size));
                bytes += ColumnBuffer.bytes(view, size);
            }
            feed.add(new Block.Columns(Batch.of(size, copies), bytes));
        }
        columns.forEach(ColumnBuffer::clear);
        size = 0;
    }
}
