package dev.troupe.columnar.hash;

import dev.troupe.columnar.vector.ArrayVector;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.DictionaryVector;
import dev.troupe.columnar.vector.DoubleVector;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.StructVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.WideVector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * The one hash of SQL values. Values that are equal as keys hash alike whatever their lane: integers of any width,
 * narrow and wide decimals of one scale, 0.0 and -0.0, all NaNs, flat and dictionary strings. Every bit is mixed.
 */
public final class Hashing {
    /** The hash of NULL. */
    public static final long NULL = 0x2545F4914F6CDD1DL;

    private static final long GOLDEN = 0x9E3779B97F4A7C15L;
    private static final long ODD = 0xD6E8FEB86659FD93L;
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Hashing() {}

    public static long of(long value) {
        long mixed = (value ^ (value >>> 32)) * ODD;
        mixed = (mixed ^ (mixed >>> 32)) * ODD;
        return mixed ^ (mixed >>> 32);
    }

    public static long of(long high, long low) {
        return of(low + (high - (low >> 63)) * GOLDEN);
    }

    public static long of(double value) {
        return of(bits(value));
    }

    /** The bits of a double, the same for all values that are equal as keys. */
    public static long bits(double value) {
        return Double.doubleToLongBits(value + 0.0);
    }

    public static long of(byte[] data, int start, int end) {
        long hash = (end - start + 1) * GOLDEN;
        int at = start;
        for (; end - at > Long.BYTES; at += Long.BYTES) {
            hash = (hash ^ (long) LONGS.get(data, at)) * ODD;
            hash ^= hash >>> 29;
        }
        return of(hash ^ word(data, at, end - at));
    }

    /** The hash of one value where it lies, for nested values. Flat columns are faster through {@link RowHasher}. */
    public static long of(Vector values, int row) {
        if (values.isNull(row)) {
            return NULL;
        }
        return switch (values) {
            case LongVector longs -> of(longs.values()[row]);
            case WideVector wide -> of(wide.highs()[row], wide.lows()[row]);
            case DoubleVector doubles -> of(doubles.values()[row]);
            case BytesVector bytes -> of(bytes.data(), bytes.starts()[row], bytes.ends()[row]);
            case DictionaryVector coded -> of(coded.dictionary().entries(), coded.ids()[row]);
            case ArrayVector arrays -> {
                long hash = ODD;
                for (int i = arrays.starts()[row]; i < arrays.ends()[row]; i++) {
                    hash = combine(hash, of(arrays.elements(), i));
                }
                yield of(hash);
            }
            case StructVector structs -> {
                long hash = ODD;
                for (int i = 0; i < structs.fields().size(); i++) {
                    hash = combine(hash, of(structs.field(i), row));
                }
                yield of(hash);
            }
        };
    }

    /** Up to eight bytes as a little-endian number. */
    public static long word(byte[] data, int start, int length) {
        if (start <= data.length - Long.BYTES) {
            return length == 0 ? 0 : (long) LONGS.get(data, start) & (-1L >>> (Long.SIZE - length * Byte.SIZE));
        }
        long word = 0;
        for (int i = length - 1; i >= 0; i--) {
            word = (word << Byte.SIZE) | (data[start + i] & 0xFF);
        }
        return word;
    }

    /** The hash of a row so far, extended by the hash of one more column. */
    public static long combine(long row, long column) {
        return Long.rotateLeft(row, 27) * GOLDEN + column;
    }
}
