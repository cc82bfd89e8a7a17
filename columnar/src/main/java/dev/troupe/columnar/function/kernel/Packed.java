package dev.troupe.columnar.function.kernel;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Numbers inside binary values, with the most significant byte first. */
public final class Packed {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private Packed() {}

    public static long getLong(byte[] data, int at) {
        return (long) LONGS.get(data, at);
    }

    public static void setLong(byte[] data, int at, long value) {
        LONGS.set(data, at, value);
    }

    public static double getDouble(byte[] data, int at) {
        return Double.longBitsToDouble(getLong(data, at));
    }

    public static void setDouble(byte[] data, int at, double value) {
        setLong(data, at, Double.doubleToRawLongBits(value));
    }
}
