package dev.troupe.columnar.hash;

import dev.troupe.columnar.function.kernel.Flags;
import dev.troupe.columnar.vector.ArrayVector;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.CellOrder;
import dev.troupe.columnar.vector.DictionaryVector;
import dev.troupe.columnar.vector.DoubleVector;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.StructVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.columnar.vector.WideVector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks, column by column, whether rows equal the stored keys that their hashes led to. NULL equals NULL. */
public final class KeyEquality {
    private final Scratch flags = new Scratch();
    private final Scratch probeScratch = new Scratch();
    private final Scratch storedScratch = new Scratch();
    private final Scratch widened = new Scratch();
    private final Scratch storedWidened = new Scratch();

    /** Flags each {@code i} for which row {@code rows[i]} differs from stored row {@code storedRows[i]}, until the next call. */
    public boolean[] unequal(List<Vector> columns, int[] rows, List<Vector> stored, int[] storedRows, int count) {
        boolean[] unequal = Flags.copy(null, count, flags);
        for (int column = 0; column < columns.size(); column++) {
            compare(
                    Vectors.gather(columns.get(column), rows, count, probeScratch),
                    Vectors.gather(stored.get(column), storedRows, count, storedScratch),
                    count,
                    unequal);
        }
        return unequal;
    }

    private void compare(Vector left, Vector right, int count, boolean[] unequal) {
        boolean[] nulls = left.nulls();
        compare(nulls, right.nulls(), count, unequal);
        switch (left) {
            case LongVector longs
            when right instanceof LongVector other -> compare(longs.values(), other.values(), nulls, count, unequal);
            case LongVector _, WideVector _ -> {
                WideVector wide = Vectors.wide(left, count, widened);
                WideVector other = Vectors.wide(right, count, storedWidened);
                compare(wide.highs(), other.highs(), nulls, count, unequal);
                compare(wide.lows(), other.lows(), nulls, count, unequal);
            }
            case DoubleVector doubles ->
                compare(doubles.values(), ((DoubleVector) right).values(), nulls, count, unequal);
            case BytesVector _, DictionaryVector _ ->
                compare(
                        Vectors.flat(left, count, widened),
                        Vectors.flat(right, count, storedWidened),
                        nulls,
                        count,
                        unequal);
            case ArrayVector _, StructVector _ -> {
                for (int i = 0; i < count; i++) {
                    unequal[i] |= CellOrder.compare(left, i, right, i) != 0;
                }
            }
        }
    }

    private static void compare(boolean @Nullable [] left, boolean @Nullable [] right, int count, boolean[] unequal) {
        boolean[] either = left == null ? right : left;
        if (left != null && right != null) {
            for (int i = 0; i < count; i++) {
                unequal[i] |= left[i] ^ right[i];
            }
        } else if (either != null) {
            for (int i = 0; i < count; i++) {
                unequal[i] |= either[i];
            }
        }
    }

    private static void compare(long[] left, long[] right, boolean @Nullable [] nulls, int count, boolean[] unequal) {
        for (int i = 0; i < count; i++) {
            if (left[i] != right[i] && (nulls == null || !nulls[i])) {
                unequal[i] = true;
            }
        }
    }

    private static void compare(
            double[] left, double[] right, boolean @Nullable [] nulls, int count, boolean[] unequal) {
        for (int i = 0; i < count; i++) {
            if (Hashing.bits(left[i]) != Hashing.bits(right[i]) && (nulls == null || !nulls[i])) {
                unequal[i] = true;
            }
        }
    }

    private static void compare(
            BytesVector left, BytesVector right, boolean @Nullable [] nulls, int count, boolean[] unequal) {
        for (int i = 0; i < count; i++) {
            if (!Arrays.equals(
                            left.data(),
                            left.starts()[i],
                            left.ends()[i],
                            right.data(),
                            right.starts()[i],
                            right.ends()[i])
                    && (nulls == null || !nulls[i])) {
                unequal[i] = true;
            }
        }
    }
}
