package dev.troupe.storage.orc.stream;

import dev.troupe.storage.scan.Words;

/** Unsigned numbers of a fixed width, packed from the highest bit on. */
final class BitPacking {
    /** How many places past its last value {@link #unpack} may overwrite. */
    static final int OVERRUN = 7;

    private BitPacking() {}

    static int bytes(int count, int width) {
        return (count * width + 7) >>> 3;
    }

    static long get(byte[] packed, int from, int width, int index) {
        int bit = index * width;
        return Words.bigLong(packed, from + (bit >>> 3)) << (bit & 7) >>> -width;
    }

    /** Takes from each word as many values as end on a byte. */
    static void unpack(byte[] packed, int from, int width, long[] out, int at, int count) {
        if (width <= 8) {
            unpackEights(packed, from, width, out, at, at + count);
        } else if (width <= 16 && width % 2 == 0) {
            unpackFours(packed, from, width, out, at, at + count);
        } else if (width <= 32 && width % 4 == 0) {
            unpackTwos(packed, from, width, out, at, at + count);
        } else {
            for (int i = 0; i < count; i++) {
                out[at + i] = get(packed, from, width, i);
            }
        }
    }

    private static void unpackEights(byte[] packed, int from, int width, long[] out, int at, int end) {
        long mask = (1L << width) - 1;
        long eachMask = mask * Words.EACH_BYTE;
        for (int i = at; i < end; i += 8, from += width) {
            long word = Long.expand(Words.bigLong(packed, from) >>> (-8 * width), eachMask);
            out[i] = word >>> 56;
            out[i + 1] = word >>> 48 & 0xFF;
            out[i + 2] = word >>> 40 & 0xFF;
            out[i + 3] = word >>> 32 & 0xFF;
            out[i + 4] = word >>> 24 & 0xFF;
            out[i + 5] = word >>> 16 & 0xFF;
            out[i + 6] = word >>> 8 & 0xFF;
            out[i + 7] = word & 0xFF;
        }
    }

    private static void unpackFours(byte[] packed, int from, int width, long[] out, int at, int end) {
        long eachMask = ((1L << width) - 1) * 0x0001_0001_0001_0001L;
        for (int i = at; i < end; i += 4, from += width >> 1) {
            long word = Long.expand(Words.bigLong(packed, from) >>> (-4 * width), eachMask);
            out[i] = word >>> 48;
            out[i + 1] = word >>> 32 & 0xFFFF;
            out[i + 2] = word >>> 16 & 0xFFFF;
            out[i + 3] = word & 0xFFFF;
        }
    }

    private static void unpackTwos(byte[] packed, int from, int width, long[] out, int at, int end) {
        for (int i = at; i < end; i += 2, from += width >> 2) {
            long word = Words.bigLong(packed, from);
            out[i] = word >>> -width;
            out[i + 1] = word << width >>> -width;
        }
    }
}
