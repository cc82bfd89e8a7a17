package dev.troupe.columnar.hash;

import dev.troupe.columnar.vector.ArrayVector;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.DictionaryVector;
import dev.troupe.columnar.vector.DoubleVector;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.OrderedBytes;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.StructVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.columnar.vector.WideVector;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;
import java.util.Arrays;
import java.util.List;

/**
 * Says which bucket of a table a row belongs in. <b>This is part of the stored format, and must never change.</b> For
 * that reason it does not use the hashes of {@link Hashing}, which also keeps a bucket's keys spread out in a hash table.
 *
 * <p>The bucket is the row's hash modulo the count. So if one count is a multiple of another, bucket {@code b} of the
 * larger lies within bucket {@code b % smaller}. An instance belongs to one thread.
 */
public final class BucketFunction {
    private static final long GOLDEN = 0x9E3779B97F4A7C15L;
    private static final long NULL_WORD = 0x6A09E667F3BCC909L;

    private final Scratch result = new Scratch();
    private final Scratch column = new Scratch();

    /** Whether values of these types that are equal in SQL always land in the same bucket. */
    public static boolean hashAlike(DataType left, DataType right) {
        if (isExact(left) && isExact(right)) {
            return scale(left) == scale(right);
        }
        if (left instanceof IntervalType first && right instanceof IntervalType second) {
            return first.isYearMonth() == second.isYearMonth();
        }
        return left.equals(right)
                || (Lane.of(left) == Lane.of(right) && Lane.of(left) != Lane.LONG && !left.isNested());
    }

    /** The bucket of each of {@code rows} rows, from 0 to {@code buckets - 1}. Valid until the next call. */
    public int[] buckets(List<? extends Vector> keys, int rows, int buckets) {
        long[] hashes = result.longs(rows);
        Arrays.fill(hashes, 0, rows, 0);
        for (Vector key : keys) {
            long[] words = words(key, rows);
            for (int i = 0; i < rows; i++) {
                hashes[i] = mix(hashes[i] + GOLDEN + words[i]);
            }
        }
        int[] out = result.ids(rows);
        for (int i = 0; i < rows; i++) {
            out[i] = (int) (hashes[i] >>> 33) % buckets;
        }
        return out;
    }

    /** Each value as 64 bits. */
    private long[] words(Vector key, int rows) {
        long[] words = column.longs(rows);
        switch (key) {
            case LongVector longs -> System.arraycopy(longs.values(), 0, words, 0, rows);
            case WideVector(long[] highs, long[] lows, boolean[] _) -> {
                for (int i = 0; i < rows; i++) {
                    words[i] = lows[i] + (highs[i] - (lows[i] >> 63)) * GOLDEN;
                }
            }
            case DoubleVector doubles -> {
                for (int i = 0; i < rows; i++) {
                    words[i] = Double.doubleToLongBits(doubles.values()[i] + 0.0);
                }
            }
            case BytesVector _, DictionaryVector _, ArrayVector _, StructVector _ -> {
                boolean nested = key instanceof ArrayVector || key instanceof StructVector;
                BytesVector bytes = nested ? OrderedBytes.of(key, rows, column) : Vectors.flat(key, rows, column);
                for (int i = 0; i < rows; i++) {
                    words[i] = fold(bytes.data(), bytes.starts()[i], bytes.ends()[i]);
                }
            }
        }
        boolean[] nulls = key.nulls();
        for (int i = 0; nulls != null && i < rows; i++) {
            words[i] = nulls[i] ? NULL_WORD : words[i];
        }
        return words;
    }

    private static long fold(byte[] data, int start, int end) {
        long word = (long) end - start;
        for (int at = start; at < end; at += Long.BYTES) {
            word = mix(word + GOLDEN) + Hashing.word(data, at, Math.min(Long.BYTES, end - at));
        }
        return word;
    }

    /** The finalizer of SplitMix64. */
    private static long mix(long value) {
        long mixed = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
        return mixed ^ (mixed >>> 31);
    }

    private static boolean isExact(DataType type) {
        return type.isIntegral() || type instanceof DecimalType;
    }

    private static int scale(DataType type) {
        return type instanceof DecimalType decimal ? decimal.scale() : 0;
    }
}
