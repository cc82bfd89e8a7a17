package dev.troupe.columnar.function.kernel;

import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Loops over NULL flags. */
public final class Flags {
    private Flags() {}

    /** The rows flagged in either. {@code left} may be an earlier result in {@code out}. */
    @SuppressWarnings("ShortCircuitBoolean") // A branch would keep the loop from being vectorized.
    public static boolean @Nullable [] union(
            boolean @Nullable [] left, boolean @Nullable [] right, int count, Scratch out) {
        if (left == null || right == null) {
            return left == null ? right : left;
        }
        boolean[] union = out.nulls(count);
        for (int i = 0; i < count; i++) {
            union[i] = left[i] | right[i];
        }
        return union;
    }

    /** The kernel of {@code IS NULL}. */
    public static Vector asBooleans(Vector[] arguments, boolean @Nullable [] skipped, int count, Scratch out) {
        boolean[] nulls = arguments[0].nulls();
        long[] result = out.longs(count);
        for (int i = 0; i < count; i++) {
            result[i] = nulls != null && nulls[i] ? 1 : 0;
        }
        return new LongVector(result, skipped);
    }

    /** Flags that the caller may change. */
    public static boolean[] copy(boolean @Nullable [] flags, int count, Scratch out) {
        boolean[] copy = out.nulls(count);
        if (flags == null) {
            Arrays.fill(copy, 0, count, false);
        } else {
            System.arraycopy(flags, 0, copy, 0, count);
        }
        return copy;
    }
}
