package dev.troupe.columnar.function.kernel;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** The 32-bit MurmurHash3, with Spark's own treatment of the last bytes of a string. */
public final class Murmur3 {
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private Murmur3() {}

    public static int ofInt(int value, int seed) {
        return finish(mix(seed, value), Integer.BYTES);
    }

    public static int ofLong(long value, int seed) {
        return finish(mix(mix(seed, (int) value), (int) (value >>> 32)), Long.BYTES);
    }

    public static int ofBytes(byte[] data, int start, int end, int seed) {
        int hash = seed;
        int at = start;
        for (; at + Integer.BYTES <= end; at += Integer.BYTES) {
            hash = mix(hash, (int) INTS.get(data, at));
        }
        for (; at < end; at++) {
            hash = mix(hash, data[at]);
        }
        return finish(hash, end - start);
    }

    private static int mix(int hash, int word) {
        return Integer.rotateLeft(hash ^ (Integer.rotateLeft(word * 0xcc9e2d51, 15) * 0x1b873593), 13) * 5 + 0xe6546b64;
    }

    private static int finish(int hash, int length) {
        int bits = hash ^ length;
        bits = (bits ^ (bits >>> 16)) * 0x85ebca6b;
        bits = (bits ^ (bits >>> 13)) * 0xc2b2ae35;
        return bits ^ (bits >>> 16);
    }
}
