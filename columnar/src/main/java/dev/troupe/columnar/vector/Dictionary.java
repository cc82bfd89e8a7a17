package dev.troupe.columnar.vector;

/**
 * The entries behind {@link DictionaryVector}s. A dictionary never changes, so that work done for an entry can be
 * remembered for as long as batches bring the same object. It has at least one entry and none is NULL; entries may
 * repeat, and some may be unused.
 */
public final class Dictionary {
    private final BytesVector entries;
    private final int size;

    public Dictionary(BytesVector entries, int size) {
        this.entries = entries.withNulls(null);
        this.size = size;
    }

    public BytesVector entries() {
        return entries;
    }

    public int size() {
        return size;
    }
}
