package dev.troupe.columnar.vector;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Structs: row {@code i} is row {@code i} of each field. Where the struct is NULL, its fields need not be. */
@SuppressWarnings("ArrayRecordComponent")
public record StructVector(List<Vector> fields, boolean @Nullable [] nulls) implements Vector {
    @Override
    public StructVector withNulls(boolean @Nullable [] flags) {
        return new StructVector(fields, flags);
    }

    public Vector field(int index) {
        return fields.get(index);
    }

    /** A field that is NULL wherever the struct is. */
    public Vector field(int index, int count, Scratch out) {
        Vector field = fields.get(index);
        if (nulls == null) {
            return field;
        }
        boolean[] flags = out.nulls(count);
        for (int i = 0; i < count; i++) {
            flags[i] = nulls[i] || field.isNull(i);
        }
        return field.withNulls(flags);
    }
}
