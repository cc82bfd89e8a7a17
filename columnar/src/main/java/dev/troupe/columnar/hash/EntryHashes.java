package dev.troupe.columnar.hash;

import dev.troupe.columnar.vector.Dictionary;
import dev.troupe.columnar.vector.DictionaryVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vectors;
import org.jspecify.annotations.Nullable;

/** The hashes of a dictionary's entries, computed once it has come with as many rows as it has entries. */
final class EntryHashes {
    /** The hashes are not reserved, so their number is bounded. */
    private static final int MOST_ENTRIES = 1 << 15;

    private final Scratch scratch = new Scratch();
    private @Nullable Dictionary dictionary;
    private long rowsSeen;

    /** Fills in the hash of each row's entry. */
    void hash(DictionaryVector coded, int count, long[] out) {
        if (!coded.dictionary().equals(dictionary)) {
            dictionary = coded.dictionary();
            rowsSeen = 0;
        }
        int entries = coded.dictionary().size();
        long before = rowsSeen;
        rowsSeen += count;
        if (rowsSeen < entries || entries > MOST_ENTRIES) {
            RowHasher.hashBytes(Vectors.flat(coded, count, scratch), count, out);
            return;
        }
        long[] byId = scratch.longs(entries);
        if (before < entries) {
            RowHasher.hashBytes(coded.dictionary().entries(), entries, byId);
        }
        Vectors.gather(byId, coded.ids(), count, out, 0);
    }
}
