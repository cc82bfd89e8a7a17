package dev.troupe.storage.parquet.read;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.Dictionary;
import dev.troupe.columnar.vector.DictionaryVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.types.DataType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A copy of the values of a batch that spans pages. They keep their dictionary if all of them have it. */
final class JoinedValues {
    private final VectorBuilder values;
    private final Reservation memory;
    private @Nullable Dictionary dictionary;
    private int[] ids = {};
    private int idCount;

    JoinedValues(DataType type, Reservation memory) {
        this.values = VectorBuilder.of(type, memory);
        this.memory = memory;
    }

    void clear() {
        values.clear();
        idCount = 0;
    }

    boolean isEmpty() {
        return idCount == 0 && values.size() == 0;
    }

    void append(Vector piece, int count) {
        if (piece instanceof DictionaryVector coded && values.size() == 0) {
            if (idCount + count > ids.length) {
                int grown = 2 * (idCount + count);
                memory.grow((long) Integer.BYTES * (grown - ids.length));
                ids = Arrays.copyOf(ids, grown);
            }
            System.arraycopy(coded.ids(), 0, ids, idCount, count);
            idCount += count;
            dictionary = coded.dictionary();
            return;
        }
        if (idCount > 0) {
            values.append(vector(), idCount);
            idCount = 0;
        }
        values.append(piece, count);
    }

    Vector vector() {
        return dictionary != null && idCount > 0 ? new DictionaryVector(dictionary, ids, null) : values.vector();
    }
}
