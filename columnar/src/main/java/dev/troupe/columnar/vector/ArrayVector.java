package dev.troupe.columnar.vector;

import org.jspecify.annotations.Nullable;

/**
 * Arrays: row {@code i} is the rows of {@code elements} from {@code starts[i]} up to {@code ends[i]}. Ranges may overlap
 * or come in any order, so that filters and slices copy no elements; an element outside all ranges is not to be read.
 * A map is an array of entries: a {@link StructVector} of keys and values, in which no entry and no key is NULL.
 */
@SuppressWarnings("ArrayRecordComponent")
public record ArrayVector(Vector elements, int[] starts, int[] ends, boolean @Nullable [] nulls) implements Vector {
    @Override
    public ArrayVector withNulls(boolean @Nullable [] flags) {
        return new ArrayVector(elements, starts, ends, flags);
    }

    /** The same ranges over other elements. */
    public ArrayVector withElements(Vector others) {
        return new ArrayVector(others, starts, ends, nulls);
    }

    /** The number of elements in a row, which is 0 for NULL. */
    public int length(int row) {
        return nulls != null && nulls[row] ? 0 : ends[row] - starts[row];
    }

    /** The keys of maps. */
    public Vector keys() {
        return ((StructVector) elements).field(0);
    }

    /** The values of maps. */
    public Vector values() {
        return ((StructVector) elements).field(1);
    }
}
