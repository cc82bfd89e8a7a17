package dev.troupe.columnar.vector;

import dev.troupe.columnar.memory.Reservation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds structs. */
public final class StructBuilder extends VectorBuilder {
    private final List<VectorBuilder> fields;

    StructBuilder(List<VectorBuilder> fields, @Nullable Reservation memory) {
        super(memory, fields);
        this.fields = fields;
    }

    /** Where one field of the next row goes. */
    public VectorBuilder field(int index) {
        return fields.get(index);
    }

    /** Appends a row of the values that were added to the fields since the last row. A field that got none is NULL. */
    public void endRow() {
        ensureCapacity(size + 1L);
        appendPayload(null);
        size++;
    }

    @Override
    int bytesPerRow() {
        return 0;
    }

    @Override
    void resize(int rows) {
        // The fields grow by themselves.
    }

    @Override
    void appendPayload(Vector source, int @Nullable [] rows, int count) {
        for (int i = 0; i < fields.size(); i++) {
            fields.get(i).append(((StructVector) source).field(i), rows, count);
        }
    }

    @Override
    void appendPayload(@Nullable Object value) {
        for (int i = 0; i < fields.size(); i++) {
            if (fields.get(i).size() == size) {
                fields.get(i).appendValue(value == null ? null : ((List<?>) value).get(i));
            }
        }
    }

    @Override
    Vector view(boolean @Nullable [] flags) {
        return new StructVector(fields.stream().map(VectorBuilder::vector).toList(), flags);
    }
}
