package dev.troupe.columnar.function.codec;

import dev.troupe.columnar.hash.Hashing;

/** Yann Collet's XXH64, with a seed for each value. */
final class XxHash64 {
    private static final long PRIME_1 = 0x9E3779B185EBCA87L;
    private static final long PRIME_2 = 0xC2B2AE3D27D4EB4FL;
    private static final long PRIME_3 = 0x165667B19E3779F9L;
    private static final long PRIME_4 = 0x85EBCA77C2B2AE63L;
    private static final long PRIME_5 = 0x27D4EB2F165667C5L;
    private static final int STRIPE = 4 * Long.BYTES;

    private XxHash64() {}

    static long ofInt(int value, long seed) {
        return finish(mixInt(seed + PRIME_5 + Integer.BYTES, Integer.toUnsignedLong(value)));
    }

    static long ofLong(long value, long seed) {
        return finish(mixLong(seed + PRIME_5 + Long.BYTES, value));
    }

    static long ofBytes(byte[] data, int start, int end, long seed) {
        int at = end - (end - start) % STRIPE;
        long hash = (at == start ? seed + PRIME_5 : stripes(data, start, at, seed)) + (end - start);
        for (; end - at >= Long.BYTES; at += Long.BYTES) {
            hash = mixLong(hash, word(data, at));
        }
        if (end - at >= Integer.BYTES) {
            hash = mixInt(hash, Hashing.word(data, at, Integer.BYTES));
            at += Integer.BYTES;
        }
        for (; at < end; at++) {
            hash = Long.rotateLeft(hash ^ (Byte.toUnsignedLong(data[at]) * PRIME_5), 11) * PRIME_1;
        }
        return finish(hash);
    }

    private static long stripes(byte[] data, int start, int end, long seed) {
        long a = seed + PRIME_1 + PRIME_2;
        long b = seed + PRIME_2;
        long c = seed;
        long d = seed - PRIME_1;
        for (int at = start; at < end; at += STRIPE) {
            a = round(a, word(data, at));
            b = round(b, word(data, at + Long.BYTES));
            c = round(c, word(data, at + 2 * Long.BYTES));
            d = round(d, word(data, at + 3 * Long.BYTES));
        }
        long hash = Long.rotateLeft(a, 1) + Long.rotateLeft(b, 7) + Long.rotateLeft(c, 12) + Long.rotateLeft(d, 18);
        return merge(merge(merge(merge(hash, a), b), c), d);
    }

    private static long word(byte[] data, int at) {
        return Hashing.word(data, at, Long.BYTES);
    }

    private static long round(long lane, long word) {
        return Long.rotateLeft(lane + word * PRIME_2, 31) * PRIME_1;
    }

    private static long merge(long hash, long lane) {
        return (hash ^ round(0, lane)) * PRIME_1 + PRIME_4;
    }

    private static long mixLong(long hash, long word) {
        return Long.rotateLeft(hash ^ round(0, word), 27) * PRIME_1 + PRIME_4;
    }

    private static long mixInt(long hash, long word) {
        return Long.rotateLeft(hash ^ (word * PRIME_1), 23) * PRIME_2 + PRIME_3;
    }

    private static long finish(long hash) {
        long bits = (hash ^ (hash >>> 33)) * PRIME_2;
        bits = (bits ^ (bits >>> 29)) * PRIME_3;
        return bits ^ (bits >>> 32);
    }
}
