package dev.troupe.columnar.hash;

import dev.troupe.columnar.vector.ArrayVector;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.DictionaryVector;
import dev.troupe.columnar.vector.DoubleVector;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.StructVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.WideVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Hashes the key columns of batches, by {@link Hashing}. It belongs to one thread. */
public final class RowHasher {
    private final Scratch result = new Scratch();
    private final Scratch column = new Scratch();
    private final List<EntryHashes> entries = new ArrayList<>();

    /** One hash for each row, valid until the next call. With no keys all rows hash alike. */
    public long[] hash(List<? extends Vector> keys, int count) {
        long[] hashes = result.longs(count);
        if (keys.isEmpty()) {
            Arrays.fill(hashes, 0, count, 0);
            return hashes;
        }
        while (entries.size() < keys.size()) {
            entries.add(new EntryHashes());
        }
        hash(keys.getFirst(), entries.getFirst(), count, hashes);
        for (int key = 1; key < keys.size(); key++) {
            long[] next = hash(keys.get(key), entries.get(key), count, column.longs(count));
            for (int i = 0; i < count; i++) {
                hashes[i] = Hashing.combine(hashes[i], next[i]);
            }
        }
        return hashes;
    }

    private static long[] hash(Vector vector, EntryHashes entries, int count, long[] out) {
        switch (vector) {
            case LongVector longs -> hashLongs(longs.values(), count, out);
            case DoubleVector doubles -> hashDoubles(doubles.values(), count, out);
            case WideVector wide -> hashWide(wide.highs(), wide.lows(), count, out);
            case BytesVector bytes -> hashBytes(bytes, count, out);
            case DictionaryVector coded -> entries.hash(coded, count, out);
            case ArrayVector _, StructVector _ -> {
                for (int i = 0; i < count; i++) {
                    out[i] = Hashing.of(vector, i);
                }
            }
        }
        boolean[] nulls = vector.nulls();
        for (int i = 0; nulls != null && i < count; i++) {
            out[i] = nulls[i] ? Hashing.NULL : out[i];
        }
        return out;
    }

    private static void hashLongs(long[] values, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = Hashing.of(values[i]);
        }
    }

    private static void hashDoubles(double[] values, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = Hashing.of(values[i]);
        }
    }

    private static void hashWide(long[] highs, long[] lows, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = Hashing.of(highs[i], lows[i]);
        }
    }

    static void hashBytes(BytesVector bytes, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = Hashing.of(bytes.data(), bytes.starts()[i], bytes.ends()[i]);
        }
    }
}
