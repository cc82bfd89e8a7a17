package dev.troupe.columnar.hash;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.BatchBuilder;
import dev.troupe.columnar.vector.Dictionary;
import dev.troupe.columnar.vector.DictionaryVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.types.Primitive;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Numbers the strings of a column whose batches come with dictionaries, and looks each entry up only once. */
final class StringAxis implements Axis {
    private static final int MOST_ENTRIES = 1 << 16;
    private static final int UNKNOWN = Integer.MAX_VALUE;

    private final BatchBuilder strings;
    private final HashIndex index;
    private final Scratch scratch = new Scratch();
    private final Scratch missing = new Scratch();
    private @Nullable Dictionary dictionary;
    /** The offset of each entry of the dictionary that has been met. */
    private int[] offsetsById = {};

    private int span;

    StringAxis(Reservation memory) {
        strings = new BatchBuilder(List.of(Primitive.BINARY), memory);
        index = new HashIndex(strings, memory);
    }

    @Override
    public int span() {
        return span;
    }

    @Override
    public boolean tryOffsets(Vector column, int count, int[] offsets) {
        number(column, count, offsets);
        return strings.size() <= span;
    }

    @Override
    public boolean tryCover(Vector known, int knownCount, Vector batch, int count, long mostSpan) {
        if (!hasSmallDictionary(batch)) {
            return false;
        }
        number(batch, count, new int[count]);
        for (int from = 0; from < knownCount && strings.size() <= MOST_ENTRIES; from += MOST_ENTRIES) {
            int rows = Math.min(MOST_ENTRIES, knownCount - from);
            number(Vectors.slice(known, from, rows, scratch), rows, new int[rows]);
        }
        span = strings.size() <= span ? span : strings.size() + span;
        return span <= Math.min(mostSpan, MOST_ENTRIES);
    }

    private void number(Vector column, int count, int[] offsets) {
        if (!hasSmallDictionary(column)) {
            index.number(List.of(column), count, offsets);
            return;
        }
        DictionaryVector coded = (DictionaryVector) column;
        if (!coded.dictionary().equals(dictionary)) {
            dictionary = coded.dictionary();
            offsetsById = new int[dictionary.size()];
            Arrays.fill(offsetsById, UNKNOWN);
        }
        if (translate(coded.ids(), offsetsById, count, offsets) == UNKNOWN) {
            learn(coded, count, offsets);
        }
    }

    private void learn(DictionaryVector coded, int count, int[] offsets) {
        int[] ids = missing.ids(count);
        int unknown = 0;
        for (int i = 0; i < count; i++) {
            ids[unknown] = coded.ids()[i];
            unknown += offsets[i] == UNKNOWN ? 1 : 0;
        }
        int[] numbers = missing.starts(unknown);
        index.number(List.of(Vectors.gather(coded.dictionary().entries(), ids, unknown, scratch)), unknown, numbers);
        for (int i = 0; i < unknown; i++) {
            offsetsById[ids[i]] = numbers[i];
        }
        translate(coded.ids(), offsetsById, count, offsets);
    }

    /** Returns the bitwise OR of the offsets, which is {@link #UNKNOWN} if any of them is. */
    private static int translate(int[] ids, int[] offsetsById, int count, int[] offsets) {
        int all = 0;
        for (int i = 0; i < count; i++) {
            offsets[i] = offsetsById[ids[i]];
            all |= offsets[i];
        }
        return all;
    }

    private static boolean hasSmallDictionary(Vector column) {
        return column instanceof DictionaryVector coded && coded.dictionary().size() <= MOST_ENTRIES;
    }
}
