package dev.troupe.execution.filter;

import dev.troupe.columnar.vector.LongVector;
import dev.troupe.execution.pipeline.Context;
import dev.troupe.execution.pipeline.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongConsumer;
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

    /** The union of sets within {@code span}, whose least numbers, like that of the span, are multiples of 64. */
    static Bitmap union(List<Bitmap> parts, Bounds span, Context context) {
        long[] words = context.newLongs((int) Math.ceilDiv(span.size(), Long.SIZE) + 1);
        for (Bitmap part : parts) {
            int first = (int) ((part.min - span.min()) / Long.SIZE);
            for (int i = 0; i < part.words.length - 1; i++) {
                words[first + i] |= part.words[i];
            }
        }
        return new Bitmap(span.min(), words);
    }

    /** The last number that has a bit, if {@code min} is a multiple of 64. */
    long max() {
        return min + (words.length - 1L) * Long.SIZE - 1;
    }

    void forEach(LongConsumer action) {
        for (int i = 0; i < words.length; i++) {
            for (long rest = words[i]; rest != 0; rest &= rest - 1) {
                action.accept(min + (long) i * Long.SIZE + Long.numberOfTrailingZeros(rest));
            }
        }
    }

    /** The runs of consecutive numbers, or none if there are more than {@code most}. */
    List<Bounds> runs(int most) {
        List<Bounds> runs = new ArrayList<>();
        long start = 0;
        long carry = 0;
        for (int i = 0; i < words.length && runs.size() <= most; i++) {
            // An edge is a bit that differs from the one before it.
            for (long edges = words[i] ^ (words[i] << 1 | carry); edges != 0; edges &= edges - 1) {
                long number = min + (long) i * Long.SIZE + Long.numberOfTrailingZeros(edges);
                if ((words[i] & Long.lowestOneBit(edges)) != 0) {
                    start = number;
                } else {
                    runs.add(new Bounds(start, number - 1));
                }
            }
            carry = words[i] >>> 63;
        }
        return runs.size() <= most ? runs : List.of();
    }

    /** Sets a row's flag to 1 if its value is in the set, and otherwise to 0. */
    void test(long[] values, int count, byte[] flags) {
        long last = words.length - 1L;
        for (int i = 0; i < count; i++) {
            long bit = values[i] - min;
            flags[i] = (byte) (words[(int) Math.min(bit >>> 6, last)] >>> bit & 1);
        }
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
