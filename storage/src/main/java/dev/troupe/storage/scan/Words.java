package dev.troupe.storage.scan;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Unaligned reads and writes of several bytes at once. */
public final class Words {
    /** Multiplying by this copies a byte to all eight places of a word. */
    public static final long EACH_BYTE = 0x0101_0101_0101_0101L;

    private static final VarHandle BIG_LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LITTLE_LONGS =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LITTLE_INTS =
            MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private Words() {}

    public static long littleLong(byte[] bytes, int at) {
        return (long) LITTLE_LONGS.get(bytes, at);
    }

    public static int littleInt(byte[] bytes, int at) {
        return (int) LITTLE_INTS.get(bytes, at);
    }

    public static long bigLong(byte[] bytes, int at) {
        return (long) BIG_LONGS.get(bytes, at);
    }

    public static void putLittleLong(byte[] bytes, int at, long word) {
        LITTLE_LONGS.set(bytes, at, word);
    }

    public static void putBigLong(byte[] bytes, int at, long word) {
        BIG_LONGS.set(bytes, at, word);
    }

    /** Undoes the zigzag encoding, in which 0, -1, 1, -2 are written as 0, 1, 2, 3. */
    public static long unzigzag(long encoded) {
        return (encoded >>> 1) ^ -(encoded & 1);
    }
}
