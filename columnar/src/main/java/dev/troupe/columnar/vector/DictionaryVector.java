package dev.troupe.columnar.vector;

import org.jspecify.annotations.Nullable;

/** Strings or binary values as ids into a {@link Dictionary}. */
@SuppressWarnings("ArrayRecordComponent")
public record DictionaryVector(Dictionary dictionary, int[] ids, boolean @Nullable [] nulls) implements Vector {
    @Override
    public DictionaryVector withNulls(boolean @Nullable [] flags) {
        return new DictionaryVector(dictionary, ids, flags);
    }
}
