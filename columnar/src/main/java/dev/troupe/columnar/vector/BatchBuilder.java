package dev.troupe.columnar.vector;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.types.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows kept from borrowed batches: a {@link VectorBuilder} for each column. */
public final class BatchBuilder {
    private final List<VectorBuilder> columns;
    private int size;

    public BatchBuilder(List<DataType> types, Reservation memory) {
        columns = types.stream().map(type -> VectorBuilder.of(type, memory)).toList();
    }

    public void append(Batch batch) {
        append(batch, null, batch.size());
    }

    /** Appends the rows that {@code rows} lists, or with no list the first {@code count}. */
    public void append(Batch batch, int @Nullable [] rows, int count) {
        for (int i = 0; i < columns.size(); i++) {
            columns.get(i).append(batch.column(i), rows, count);
        }
        size = Math.addExact(size, count);
    }

    public void ensureCapacity(long rows) {
        columns.forEach(column -> column.ensureCapacity(rows));
    }

    /** How many rows it takes before it grows. */
    public int capacity() {
        return columns.isEmpty() ? size : columns.getFirst().capacity;
    }

    public int size() {
        return size;
    }

    public long reservedBytes() {
        return columns.stream().mapToLong(VectorBuilder::reservedBytes).sum();
    }

    /** A view of the rows so far, which threads may share. */
    public Batch batch() {
        return Batch.of(size, vectors());
    }

    /** The columns of {@link #batch}. */
    public List<Vector> vectors() {
        return columns.stream().map(VectorBuilder::vector).toList();
    }

    /** Empties the builder and keeps its arrays, so earlier views are no longer valid. */
    public void clear() {
        columns.forEach(VectorBuilder::clear);
        size = 0;
    }

    /** Gives the reserved memory back. The caller drops the builder and its views. */
    public void release() {
        columns.forEach(VectorBuilder::release);
    }
}
