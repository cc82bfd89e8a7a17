package dev.troupe.columnar.vector;

import org.jspecify.annotations.Nullable;

/**
 * UTF-8 strings or binary values: row {@code i} is {@code data} from {@code starts[i]} up to {@code ends[i]}. Ranges
 * may overlap or come in any order, so that filters and substrings copy no bytes.
 */
@SuppressWarnings("ArrayRecordComponent")
public record BytesVector(byte[] data, int[] starts, int[] ends, boolean @Nullable [] nulls) implements Vector {
    @Override
    public BytesVector withNulls(boolean @Nullable [] flags) {
        return new BytesVector(data, starts, ends, flags);
    }
}
