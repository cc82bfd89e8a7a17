package dev.troupe.execution.filter;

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

    /** Builds the filter of the first {@code rows} values, and goes on with it. */
    static Job build(Vector values, int rows, Context context, Function<Bloom, Job> next) {
        int length = Math.max(FEWEST_WORDS, Integer.highestOneBit(rows / VALUES_PER_WORD) << 1);
        Bloom bloom = new Bloom(context.newLongs(length));
        RowHasher hasher = new RowHasher();
        Scratch slice = new Scratch();
        return Job.overRows(rows, 1, (from, to) -> {
                    int count = to - from;
                    bloom.add(hasher.hash(List.of(Vectors.slice(values, from, count, slice)), count), count);
                })
                .then(() -> next.apply(bloom));
    }

    int select(long[] hashes, int count, int[] rows) {
        int passed = 0;
        for (int i = 0; i < count; i++) {
            rows[passed] = i;
            passed += (bits(hashes[i]) & ~words[word(hashes[i])]) == 0 ? 1 : 0;
        }
        return passed;
    }

    private void add(long[] hashes, int count) {
        for (int i = 0; i < count; i++) {
            words[word(hashes[i])] |= bits(hashes[i]);
        }
    }

    private int word(long hash) {
        return (int) (hash >>> 32) & (words.length - 1);
    }

    private static long bits(long hash) {
        return (1L << hash) | (1L << (hash >>> 6)) | (1L << (hash >>> 12)) | (1L << (hash >>> 18));
    }
}
