package dev.troupe.execution.rows;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.Dictionary;
import dev.troupe.columnar.vector.DictionaryVector;
import dev.troupe.columnar.vector.Values;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.types.Primitive;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Builds one dictionary vector out of vectors over several dictionaries, with each string in it once. */
final class CodedBuilder {
    private final Reservation memory;
    private final Dictionary merged;
    private final Map<Dictionary, int[]> translations = new HashMap<>();
    private final int[] ids;
    private boolean @Nullable [] nulls;
    private int size;

    CodedBuilder(Collection<Dictionary> dictionaries, int rows, Reservation memory) {
        this.memory = memory;
        VectorBuilder entries = VectorBuilder.of(Primitive.BINARY, memory);
        Map<@Nullable Object, Integer> known = new HashMap<>();
        for (Dictionary dictionary : dictionaries) {
            int[] translation = new int[dictionary.size()];
            for (int id = 0; id < translation.length; id++) {
                translation[id] =
                        known.computeIfAbsent(Values.get(dictionary.entries(), id, Primitive.BINARY), value -> {
                            entries.appendValue(value);
                            return entries.size() - 1;
                        });
            }
            translations.put(dictionary, translation);
        }
        merged = new Dictionary((BytesVector) entries.vector(), entries.size());
        memory.grow((long) rows * Integer.BYTES);
        ids = new int[rows];
    }

    void append(Vector vector, int count) {
        DictionaryVector coded = (DictionaryVector) vector;
        int[] translation = Objects.requireNonNull(translations.get(coded.dictionary()));
        int[] source = coded.ids();
        for (int i = 0; i < count; i++) {
            ids[size + i] = translation[source[i]];
        }
        boolean[] flags = coded.nulls();
        if (flags != null) {
            if (nulls == null) {
                memory.grow(ids.length);
                nulls = new boolean[ids.length];
            }
            System.arraycopy(flags, 0, nulls, size, count);
        }
        size += count;
    }

    Vector vector() {
        return new DictionaryVector(merged, ids, nulls);
    }
}
