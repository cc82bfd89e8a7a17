package dev.troupe.columnar.function.kernel;

import dev.troupe.columnar.hash.Hashing;
import java.util.Arrays;

/** A constant string, prepared for comparing and searching eight bytes at a time. */
public final class Needle {
    private static final long LOW_BITS = 0x0101_0101_0101_0101L;

    private final byte[] bytes;
    private final int length;
    private final int headLength;
    private final long head;

    public Needle(byte[] bytes) {
        this.bytes = bytes;
        length = bytes.length;
        headLength = Math.min(length, Long.BYTES);
        head = Hashing.word(bytes, 0, headLength);
    }

    public boolean isAll(byte[] data, int start, int end) {
        return end - start == length && isAt(data, start);
    }

    public boolean isPrefix(byte[] data, int start, int end) {
        return end - start >= length && isAt(data, start);
    }

    public boolean isSuffix(byte[] data, int start, int end) {
        return end - start >= length && isAt(data, end - length);
    }

    /** Where the needle first occurs in the range, or -1. */
    public int find(byte[] data, int start, int end) {
        return find(data, start, end, bytes, 0, length);
    }

    int length() {
        return length;
    }

    /** Tries eight positions at once, and compares in full only where both the first and the last byte match. */
    static int find(byte[] data, int start, int end, byte[] needle, int needleStart, int needleEnd) {
        int reach = needleEnd - needleStart - 1;
        if (reach < 0) {
            return start;
        }
        long firsts = (needle[needleStart] & 0xFF) * LOW_BITS;
        long lasts = (needle[needleEnd - 1] & 0xFF) * LOW_BITS;
        int limit = end - reach;
        int wordLimit = Math.min(limit, data.length - reach - (Long.BYTES - 1));
        int at = start;
        for (; at < wordLimit; at += Long.BYTES) {
            long differences = (Text.word(data, at) ^ firsts) | (Text.word(data, at + reach) ^ lasts);
            for (long zeros = (differences - LOW_BITS) & ~differences & Text.HIGH_BITS;
                    zeros != 0;
                    zeros &= zeros - 1) {
                int candidate = at + (Long.numberOfTrailingZeros(zeros) >>> 3);
                // The first of a word's candidates is sure to have both bytes, and a short needle has no others.
                if (candidate < limit
                        && (reach <= 1
                                || Arrays.equals(
                                        data, candidate, candidate + reach + 1, needle, needleStart, needleEnd))) {
                    return candidate;
                }
            }
        }
        for (; at < limit; at++) {
            if (Arrays.equals(data, at, at + reach + 1, needle, needleStart, needleEnd)) {
                return at;
            }
        }
        return -1;
    }

    private boolean isAt(byte[] data, int position) {
        return Hashing.word(data, position, headLength) == head
                && (length <= Long.BYTES || Arrays.equals(data, position, position + length, bytes, 0, length));
    }
}
