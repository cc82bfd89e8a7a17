package dev.troupe.storage.parquet.read;

import dev.troupe.columnar.vector.Dictionary;
import dev.troupe.columnar.vector.DictionaryVector;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.storage.store.ByteSource;
import org.jspecify.annotations.Nullable;

/** Values that are stored as ids into a dictionary. Strings stay that way. */
record CodedValues(HybridRuns ids, Entries entries, ByteSource file) implements PageValues {
    /** A chunk's dictionary, already converted. It is {@code shared} if it is one of strings. */
    record Entries(Vector values, int size, @Nullable Dictionary shared) {
        static final Entries BOOLEANS = new Entries(new LongVector(new long[] {0, 1}, null), 2, null);

        static Entries of(Dictionary strings) {
            return new Entries(strings.entries(), strings.size(), strings);
        }
    }

    @Override
    public Vector read(int from, int count, Scratch out) {
        return vector(ids.read(from, count, out.ids(count), 0), count, out);
    }

    @Override
    public Vector pick(int from, int[] rows, int count, Scratch out) {
        return vector(ids.pick(from, rows, count, out.ids(count)), count, out);
    }

    private Vector vector(int[] found, int count, Scratch out) {
        int last = entries.size() - 1;
        int signs = 0;
        for (int i = 0; i < count; i++) {
            signs |= found[i] | (last - found[i]);
        }
        if (signs < 0) {
            throw file.corrupt("an id lies outside its dictionary");
        }
        Dictionary shared = entries.shared();
        return shared != null
                ? new DictionaryVector(shared, found, null)
                : Vectors.gather(entries.values(), found, count, out);
    }
}
