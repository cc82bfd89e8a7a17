package dev.troupe.columnar.block;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/**
 * The bytes of a block, all little-endian.
 *
 * <pre>
 * block      = rows:int32 column*
 * column     = kind:int8 (0 | 1 numbers) payload        the numbers are 1 at each NULL
 * payload    = numbers | numbers numbers | float64* | strings | entries:int32 strings numbers
 *            | numbers column | column*                 the lengths of arrays, then their elements; a struct's fields
 * strings    = numbers byte*                            the lengths, then the bytes end to end
 * numbers    = base:int64 width:int8 (uintN)*           each base + the next `width` bytes; width is 0, 1, 2, 4 or 8
 * </pre>
 *
 * The payloads are in the order of {@link Kind}. A wide decimal has its high halves first.
 */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer here wraps a whole array.
final class BlockFormat {
    enum Kind {
        LONG,
        WIDE,
        DOUBLE,
        BYTES,
        DICTIONARY,
        ARRAY,
        STRUCT
    }

    /** By their numbers in a block. */
    static final List<Kind> KINDS = List.of(Kind.values());

    private static final VarHandle SHORTS =
            MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private BlockFormat() {}

    static void writeNumbers(long[] values, int count, ByteBuffer out) {
        long least = count == 0 ? 0 : values[0];
        long most = least;
        for (int i = 0; i < count; i++) {
            least = Math.min(least, values[i]);
            most = Math.max(most, values[i]);
        }
        // The difference may wrap around. As an unsigned number it is still right, and so is adding it back.
        int needed = Math.ceilDiv(Long.SIZE - Long.numberOfLeadingZeros(most - least), Byte.SIZE);
        int width = needed <= 2 ? needed : needed <= Integer.BYTES ? Integer.BYTES : Long.BYTES;
        out.putLong(least).put((byte) width);
        byte[] bytes = out.array();
        int at = skip(out, (long) count * width);
        switch (width) {
            case 0 -> {}
            case Byte.BYTES -> {
                for (int i = 0; i < count; i++) {
                    bytes[at + i] = (byte) (values[i] - least);
                }
            }
            case Short.BYTES -> {
                for (int i = 0; i < count; i++) {
                    SHORTS.set(bytes, at + i * Short.BYTES, (short) (values[i] - least));
                }
            }
            case Integer.BYTES -> {
                for (int i = 0; i < count; i++) {
                    INTS.set(bytes, at + i * Integer.BYTES, (int) (values[i] - least));
                }
            }
            default -> {
                for (int i = 0; i < count; i++) {
                    LONGS.set(bytes, at + i * Long.BYTES, values[i] - least);
                }
            }
        }
    }

    /** Fills the start of {@code values}, and returns it. */
    static long[] readNumbers(ByteBuffer in, int count, long[] values) {
        long base = in.getLong();
        int width = in.get();
        byte[] bytes = in.array();
        int at = skip(in, (long) count * width);
        switch (width) {
            case 0 -> Arrays.fill(values, 0, count, base);
            case Byte.BYTES -> {
                for (int i = 0; i < count; i++) {
                    values[i] = base + Byte.toUnsignedLong(bytes[at + i]);
                }
            }
            case Short.BYTES -> {
                for (int i = 0; i < count; i++) {
                    values[i] = base + Short.toUnsignedLong((short) SHORTS.get(bytes, at + i * Short.BYTES));
                }
            }
            case Integer.BYTES -> {
                for (int i = 0; i < count; i++) {
                    values[i] = base + Integer.toUnsignedLong((int) INTS.get(bytes, at + i * Integer.BYTES));
                }
            }
            case Long.BYTES -> {
                for (int i = 0; i < count; i++) {
                    values[i] = base + (long) LONGS.get(bytes, at + i * Long.BYTES);
                }
            }
            default -> throw damaged("numbers of " + width + " bytes");
        }
        return values;
    }

    /** Moves past {@code length} bytes, and returns where they start. */
    static int skip(ByteBuffer buffer, long length) {
        if (length < 0 || length > buffer.remaining()) {
            throw damaged("a run of " + length + " bytes where " + buffer.remaining() + " are left");
        }
        int start = buffer.position();
        buffer.position(start + (int) length);
        return start;
    }

    static TroupeException damaged(String what) {
        return new TroupeException(ErrorCode.INTERNAL_ERROR, "A block of rows is damaged: it has " + what + ".");
    }
}
