package dev.troupe.columnar.block;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.BytesBuilder;
import dev.troupe.columnar.vector.DictionaryVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.types.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A block in the making. It belongs to one thread, and serves block after block. */
public final class BlockBuilder {
    private final List<ColumnBuffer> columns;
    private int size;

    public BlockBuilder(List<DataType> types, Reservation memory) {
        columns = types.stream().map(type -> new ColumnBuffer(type, memory)).toList();
    }

    /** Appends the rows that {@code rows} lists, or with no list the first {@code count}. */
    public void append(Batch batch, int @Nullable [] rows, int count) {
        for (int i = 0; i < columns.size(); i++) {
            columns.get(i).append(batch.column(i), rows, count);
        }
        size += count;
    }

    public int size() {
        return size;
    }

    /** The bytes of the strings and nested values so far. */
    public long textBytes() {
        long bytes = 0;
        for (ColumnBuffer column : columns) {
            bytes += column.textBytes();
        }
        return bytes;
    }

    /** The size of a {@link #copy}. */
    public long bytes() {
        return columns.stream()
                .mapToLong(column -> ColumnBuffer.bytes(column.view(), size))
                .sum();
    }

    /** What the rows would take without their dictionaries. */
    public long flatBytes() {
        return views().stream()
                .mapToLong(view -> view instanceof DictionaryVector
                        ? BytesBuilder.BYTES_PER_ROW * (long) size + BytesBuilder.length(view, size)
                        : ColumnBuffer.bytes(view, size))
                .sum();
    }

    /** The rows, in arrays of their own. */
    public Batch copy() {
        return Batch.of(
                size,
                views().stream().map(view -> ColumnBuffer.copy(view, size)).toList());
    }

    /** The rows, of which there is at least one, in the {@link BlockFormat}. */
    public byte[] encode(BlockEncoder encoder) {
        return encoder.encode(views(), size);
    }

    public void clear() {
        columns.forEach(ColumnBuffer::clear);
        size = 0;
    }

    private List<Vector> views() {
        return columns.stream().map(ColumnBuffer::view).toList();
    }
}
