package dev.troupe.storage.cache;

import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One column of one row group, as the cache keeps it. It never changes, so threads share it. */
public final class PackedColumn {
    private static final int OBJECT_BYTES = 128;

    private final PackedValues values;
    private final boolean @Nullable [] nulls;

    /** Copies the first {@code count} rows, of which there is at least one. */
    PackedColumn(Vector vector, int count) {
        boolean[] flags = vector.nulls();
        this.values = PackedValues.of(vector, count);
        this.nulls = flags == null ? null : Arrays.copyOf(flags, count);
    }

    /** The {@code count} rows from {@code from} on. */
    public Vector slice(int from, int count, Scratch out) {
        boolean[] flags = null;
        if (nulls != null) {
            flags = out.nulls(count);
            System.arraycopy(nulls, from, flags, 0, count);
        }
        return values.slice(from, count, flags, out);
    }

    /** Row {@code i} of the result is row {@code from + rows[i]}. */
    public Vector gather(int from, int[] rows, int count, Scratch out) {
        boolean[] flags = null;
        if (nulls != null) {
            flags = out.nulls(count);
            for (int i = 0; i < count; i++) {
                flags[i] = nulls[from + rows[i]];
            }
        }
        return values.gather(from, rows, count, flags, out);
    }

    long bytes() {
        return OBJECT_BYTES + values.bytes() + (nulls == null ? 0 : nulls.length);
    }
}
