package dev.troupe.execution.filter;

import dev.troupe.columnar.vector.LongVector;
import dev.troupe.execution.pipeline.Context;
import dev.troupe.execution.pipeline.Job;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An exact set of numbers: bit {@code i} stands for {@code min + i}. The last word is empty, and answers for all
 * numbers out of range, so that a test has no branch.
 */
@SuppressWarnings("ArrayRecordComponent")
public record Bitmap(long min, long[] words) implements Members {
    /** A word costs a fraction of what it takes to hash a row into a table. */
    private static final int WORDS_PER_ROW = 4;
    /** A word costs about what this many tests save over hashing, as long as the words stay in the cache. */
    private static final int TESTS_PER_WORD = 16;

    private static final int CACHED_WORDS = 1 << 17;
    private static final int MOST_WORDS = 1 << 28;

    /** Whether a bitmap beats hashing, for {@code rows} numbers within {@code bounds} and so many tests. */
    public static boolean pays(Bounds bounds, int rows, double tests) {
        double affordable = (double) rows * WORDS_PER_ROW + Math.min(tests / TESTS_PER_WORD, CACHED_WORDS);
        return (double) bounds.size() / Long.SIZE <= Math.min(affordable, MOST_WORDS);
    }

    /** Builds the set of the values that are not NULL, and goes on with it. */
    public static Job build(LongVector values, int rows, Bounds bounds, Context context, Function<Bitmap, Job> next) {
        Bitmap bitmap = new Bitmap(bounds.min(), context.newLongs((int) Math.ceilDiv(bounds.size(), Long.SIZE) + 1));
        // One thread's plain stores outrun several threads' atomic ones.
        return Job.overRows(rows, 1, (from, to) -> bitmap.add(values.values(), values.nulls(), from, to))
                .then(() -> next.apply(bitmap));
    }

    /** Puts the rows whose value is in the set into {@code rows}, and returns their number. */
    public int select(long[] values, int count, int[] rows) {
        long last = words.length - 1L;
        int passed = 0;
        for (int i = 0; i < count; i++) {
            long bit = values[i] - min;
            rows[passed] = i;
            passed += (int) (words[(int) Math.min(bit >>> 6, last)] >>> bit) & 1;
        }
        return passed;
    }

    public int cardinality() {
        int count = 0;
        for (long word : words) {
            count += Long.bitCount(word);
        }
        return count;
    }

    private void add(long[] values, boolean @Nullable [] nulls, int from, int to) {
        for (int i = from; i < to; i++) {
            if (nulls == null || !nulls[i]) {
                long bit = values[i] - min;
                words[(int) (bit >>> 6)] |= 1L << bit;
            }
        }
    }
}
