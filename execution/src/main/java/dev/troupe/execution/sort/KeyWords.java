package dev.troupe.execution.sort;

import dev.troupe.columnar.hash.Hashing;
import dev.troupe.columnar.vector.BytesBuilder;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.Cells;
import dev.troupe.columnar.vector.DoubleVector;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.OrderedBytes;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.optimizer.plan.SortKey;

/**
 * Spells the values of one sort key as 64-bit words, whose order as signed numbers, word by word, is the order wanted.
 * A later word is worked out only for rows that tie on those before it.
 *
 * <p>Word 0 tells NULL from a value. A number follows in one word, or a wide decimal in two. A string follows seven
 * bytes to a word, whose last byte counts the bytes that were left, up to eight. An array or a struct follows
 * as the string of its {@link OrderedBytes}.
 */
final class KeyWords {
    private static final int STRING_BYTES = 7;

    private final Vector values;
    private final boolean nullsFirst;
    /** XOR with this reverses the order if it is to descend. */
    private final long flip;

    private final boolean nested;
    private final boolean strings;
    private final int numberWords;

    KeyWords(SortKey key, Vector values, int count) {
        nested = key.column().type().isNested();
        this.values = nested ? OrderedBytes.of(values, count, new Scratch()) : values;
        nullsFirst = key.nullsFirst();
        flip = key.ascending() ? 0 : -1;
        strings = nested || Lane.of(key.column().type()) == Lane.BYTES;
        numberWords = Lane.mayBeWide(key.column().type()) ? 2 : 1;
    }

    /** The size of the strings that stand for nested values. */
    long copiedBytes(int count) {
        return nested ? (long) BytesBuilder.BYTES_PER_ROW * count + BytesBuilder.length(values, count) : 0;
    }

    /** The first word in which rows may differ. */
    int firstDepth() {
        return values.nulls() == null ? 1 : 0;
    }

    /** Whether rows that tie on everything up to {@code word}, at {@code depth}, have another word. */
    boolean continues(long word, int depth) {
        if (depth == 0) {
            return word == 0;
        }
        return strings ? ((word ^ flip) & 0xFF) > STRING_BYTES : depth < numberWords;
    }

    /** Sets {@code words[i]} to the word of {@code rows[i]}, for {@code i} from {@code from} up to {@code to}. */
    void load(int depth, int[] rows, int from, int to, long[] words) {
        if (depth == 0) {
            loadNullness(rows, from, to, words);
        } else if (strings) {
            loadStrings((depth - 1) * STRING_BYTES, rows, from, to, words);
        } else if (values instanceof DoubleVector doubles) {
            loadDoubles(doubles.values(), rows, from, to, words);
        } else if (numberWords == 1) {
            loadLongs(((LongVector) values).values(), rows, from, to, words);
        } else {
            loadHalves(depth == 1, rows, from, to, words);
        }
    }

    private void loadNullness(int[] rows, int from, int to, long[] words) {
        long ofNull = nullsFirst ? -1 : 1;
        for (int i = from; i < to; i++) {
            words[i] = values.isNull(rows[i]) ? ofNull : 0;
        }
    }

    private void loadLongs(long[] longs, int[] rows, int from, int to, long[] words) {
        for (int i = from; i < to; i++) {
            words[i] = longs[rows[i]] ^ flip;
        }
    }

    private void loadDoubles(double[] doubles, int[] rows, int from, int to, long[] words) {
        for (int i = from; i < to; i++) {
            long bits = Hashing.bits(doubles[rows[i]]);
            words[i] = bits ^ ((bits >> 63) >>> 1) ^ flip;
        }
    }

    private void loadHalves(boolean high, int[] rows, int from, int to, long[] words) {
        for (int i = from; i < to; i++) {
            words[i] = (high ? Cells.high(values, rows[i]) : Cells.low(values, rows[i]) ^ Long.MIN_VALUE) ^ flip;
        }
    }

    private void loadStrings(int skipped, int[] rows, int from, int to, long[] words) {
        BytesVector entries = Cells.entries(values);
        for (int i = from; i < to; i++) {
            int entry = Cells.entry(values, rows[i]);
            int start = entries.starts()[entry] + skipped;
            int left = entries.ends()[entry] - start;
            long bytes = Long.reverseBytes(Hashing.word(entries.data(), start, Math.min(left, STRING_BYTES)));
            words[i] = (bytes | Math.min(left, STRING_BYTES + 1)) ^ Long.MIN_VALUE ^ flip;
        }
    }
}
