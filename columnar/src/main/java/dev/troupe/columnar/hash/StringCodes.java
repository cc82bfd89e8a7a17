package dev.troupe.columnar.hash;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.BatchBuilder;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.Dictionary;
import dev.troupe.columnar.vector.DictionaryVector;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.types.Primitive;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stands in small integers for the strings of one key column. An entry of a dictionary is looked up once, so most rows never
 * touch their bytes.
 */
final class StringCodes {
    /** With more entries than this, strings repeat too seldom for codes to pay. */
    private static final int MOST_ENTRIES = 1 << 17;

    /** Setting up a memo costs, for so many entries, what looking up one row does. */
    private static final int ENTRIES_PER_ROW = 32;

    private static final int UNKNOWN = -1;

    private final Reservation memory;
    private final BatchBuilder strings;
    private final HashIndex index;
    private final Scratch scratch = new Scratch();
    private final Scratch missing = new Scratch();

    /** Two, because a column may alternate between its dictionary and that of a constant. */
    private Memo latest = new Memo(null);

    private Memo previous = new Memo(null);

    /** The codes that have been decoded, narrowed. */
    private int[] ids = {};

    private int decoded;

    /** The codes of those entries of a dictionary that have been met. It stays empty until enough rows have come. */
    private static final class Memo {
        final @Nullable Dictionary dictionary;
        long rows;
        int[] codes = {};

        Memo(@Nullable Dictionary dictionary) {
            this.dictionary = dictionary;
        }
    }

    StringCodes(Reservation memory) {
        this.memory = memory;
        strings = new BatchBuilder(List.of(Primitive.BINARY), memory);
        index = new HashIndex(strings, memory);
    }

    static boolean suit(Vector column) {
        return column instanceof DictionaryVector coded && coded.dictionary().size() <= MOST_ENTRIES;
    }

    /** How many different strings it has met. */
    int size() {
        return strings.size();
    }

    /** The code of each row, or NULL. The result is valid until the next call. */
    LongVector encode(Vector column, int count) {
        long[] codes = scratch.longs(count);
        if (column instanceof DictionaryVector coded && suit(coded) && recall(coded.dictionary(), count)) {
            if (translate(coded.ids(), latest.codes, count, codes) < 0) {
                learn(coded, count, codes);
            }
        } else {
            int[] numbers = scratch.ids(count);
            index.number(List.of(column), count, numbers);
            for (int i = 0; i < count; i++) {
                codes[i] = numbers[i];
            }
        }
        return new LongVector(codes, column.nulls());
    }

    /** The strings behind {@code codes}, which start with those of any earlier call. */
    Vector decode(LongVector codes, int count) {
        if (count == 0) {
            return strings.batch().column(0);
        }
        if (count > ids.length) {
            int grown = Math.max(count, 2 * ids.length);
            memory.grow((long) (grown - ids.length) * Integer.BYTES);
            ids = Arrays.copyOf(ids, grown);
        }
        long[] wide = codes.values();
        for (; decoded < count; decoded++) {
            ids[decoded] = (int) wide[decoded];
        }
        return new DictionaryVector(
                new Dictionary((BytesVector) strings.batch().column(0), strings.size()), ids, codes.nulls());
    }

    /** Makes the dictionary's memo the latest, and returns whether it is in use. */
    private boolean recall(Dictionary dictionary, int rows) {
        if (!dictionary.equals(latest.dictionary)) {
            Memo older = previous;
            previous = latest;
            latest = older;
            if (!dictionary.equals(latest.dictionary)) {
                memory.shrink((long) latest.codes.length * Integer.BYTES);
                latest = new Memo(dictionary);
            }
        }
        latest.rows += rows;
        if (latest.codes.length == 0 && latest.rows * ENTRIES_PER_ROW >= dictionary.size()) {
            memory.grow((long) dictionary.size() * Integer.BYTES);
            latest.codes = new int[dictionary.size()];
            Arrays.fill(latest.codes, UNKNOWN);
        }
        return latest.codes.length > 0;
    }

    private void learn(DictionaryVector coded, int count, long[] codes) {
        int[] entries = coded.ids();
        int[] memo = latest.codes;
        int[] unknown = missing.ids(count);
        int found = 0;
        for (int i = 0; i < count; i++) {
            if (memo[entries[i]] == UNKNOWN) {
                memo[entries[i]] = 0;
                unknown[found++] = entries[i];
            }
        }
        int[] numbers = scratch.ids(found);
        index.number(List.of(Vectors.gather(coded.dictionary().entries(), unknown, found, missing)), found, numbers);
        for (int i = 0; i < found; i++) {
            memo[unknown[i]] = numbers[i];
        }
        translate(entries, memo, count, codes);
    }

    /** The result is negative if a code is {@link #UNKNOWN}. */
    private static int translate(int[] entries, int[] memo, int count, long[] codes) {
        int signs = 0;
        for (int i = 0; i < count; i++) {
            int code = memo[entries[i]];
            signs |= code;
            codes[i] = code;
        }
        return signs;
    }
}
