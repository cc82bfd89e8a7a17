package dev.troupe.execution.filter;

import dev.troupe.columnar.hash.Hashing;
import dev.troupe.columnar.hash.RowHasher;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.execution.pipeline.Context;
import dev.troupe.execution.pipeline.Job;
import java.util.List;
import java.util.function.Function;

/**
 * A Bloom filter over {@link RowHasher}'s hashes, with all four bits of a value in one word, so that a test is one load.
 *
 * @param words a power of two of them
 */
@SuppressWarnings("ArrayRecordComponent")
public record Bloom(long[] words) implements Members {
    /** At least 16 bits a value, which lets about one stranger in 200 through. */
    private static final int VALUES_PER_WORD = 4;
    /** A few values get far more bits than that, for nothing. */
    private static final int FEWEST_WORDS = 1 << 8;

    /** How many words it takes to hold so many values. */
    static int lengthFor(long values) {
        return Math.max(FEWEST_WORDS, Integer.highestOneBit((int) (values / VALUES_PER_WORD)) << 1);
    }

    /** A filter of all that is in any of the others. A shorter Bloom filter is repeated, since it used fewer bits of a hash. */
    static Bloom union(List<Bloom> blooms, List<Bitmap> bitmaps, Context context) {
        int longest = blooms.stream().mapToInt(part -> part.words.length).max().orElse(0);
        Bloom union = new Bloom(context.newLongs(Math.max(
                longest,
                lengthFor(bitmaps.stream().mapToLong(Bitmap::cardinality).sum()))));
        for (Bloom part : blooms) {
            for (int i = 0; i < union.words.length; i++) {
                union.words[i] |= part.words[i & (part.words.length - 1)];
            }
        }
        bitmaps.forEach(part -> part.forEach(value -> union.add(Hashing.of(value))));
        return union;
    }

    /** Builds the filter of the first {@code rows} values in {@code length} words, and goes on with it. */
    static Job build(Vector values, int rows, int length, Context context, Function<Bloom, Job> next) {
        Bloom bloom = new Bloom(context.newLongs(length));
        RowHasher hasher = new RowHasher();
        Scratch slice = new Scratch();
        return Job.overRows(rows, 1, (from, to) -> {
                    int count = to - from;
                    bloom.add(hasher.hash(List.of(Vectors.slice(values, from, count, slice)), count), count);
                })
                .then(() -> next.apply(bloom));
    }

    /** Sets a row's flag to 1 if its hash may be in the set, and otherwise to 0. */
    void test(long[] hashes, int count, byte[] flags) {
        for (int i = 0; i < count; i++) {
            flags[i] = (byte) ((bits(hashes[i]) & ~words[word(hashes[i])]) == 0 ? 1 : 0);
        }
    }

    private void add(long[] hashes, int count) {
        for (int i = 0; i < count; i++) {
            add(hashes[i]);
        }
    }

    private void add(long hash) {
        words[word(hash)] |= bits(hash);
    }

    private int word(long hash) {
        return (int) (hash >>> 32) & (words.length - 1);
    }

    private static long bits(long hash) {
        return (1L << hash) | (1L << (hash >>> 6)) | (1L << (hash >>> 12)) | (1L << (hash >>> 18));
    }
}
