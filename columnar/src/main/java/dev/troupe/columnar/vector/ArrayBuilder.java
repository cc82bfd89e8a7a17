package dev.troupe.columnar.vector;

import dev.troupe.columnar.memory.Reservation;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds arrays and maps, with their elements end to end in row order and none for a NULL. */
public final class ArrayBuilder extends VectorBuilder {
    private static final int ELEMENTS_AT_ONCE = 1 << 12;

    private final VectorBuilder elements;
    private final Scratch listed = new Scratch();
    private int[] starts = {};
    private int[] ends = {};

    ArrayBuilder(VectorBuilder elements, @Nullable Reservation memory) {
        super(memory, List.of(elements));
        this.elements = elements;
    }

    /** Where the elements of the next row go. For a map it is a {@link StructBuilder} of keys and values. */
    public VectorBuilder elements() {
        return elements;
    }

    /** Appends a row of the elements that were added since the last row. */
    public void endRow() {
        ensureCapacity(size + 1L);
        close(size++, elements.size());
    }

    @Override
    int bytesPerRow() {
        return 2 * Integer.BYTES;
    }

    @Override
    void resize(int rows) {
        starts = Arrays.copyOf(starts, rows);
        ends = Arrays.copyOf(ends, rows);
    }

    @Override
    void appendPayload(Vector source, int @Nullable [] rows, int count) {
        ArrayVector arrays = (ArrayVector) source;
        long total = elements.size();
        for (int i = 0; i < count; i++) {
            total += arrays.length(rows == null ? i : rows[i]);
            close(size + i, (int) total);
        }
        int room = (int) Math.min(ELEMENTS_AT_ONCE, total - elements.size());
        elements.ensureCapacity(total);
        int[] picked = listed.ids(room);
        int pending = 0;
        for (int i = 0; i < count; i++) {
            int row = rows == null ? i : rows[i];
            for (int at = arrays.starts()[row], end = at + arrays.length(row); at < end; at++) {
                if (pending == room) {
                    elements.append(arrays.elements(), picked, pending);
                    pending = 0;
                }
                picked[pending++] = at;
            }
        }
        elements.append(arrays.elements(), picked, pending);
    }

    @Override
    void appendPayload(@Nullable Object value) {
        if (value != null) {
            ((List<?>) value).forEach(elements::appendValue);
        }
        close(size, elements.size());
    }

    @Override
    Vector view(boolean @Nullable [] flags) {
        return new ArrayVector(elements.vector(), starts, ends, flags);
    }

    private void close(int row, int end) {
        starts[row] = row == 0 ? 0 : ends[row - 1];
        ends[row] = end;
    }
}
