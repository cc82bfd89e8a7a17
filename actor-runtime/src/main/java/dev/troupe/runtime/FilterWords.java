package dev.troupe.runtime;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.LongStream;

/**
 * The bits of a dynamic filter as they travel. A task's part has only its share of the keys in the room for all, so it
 * is mostly sent as the gaps between its ones: a byte for each, and one more for every 255 zeros.
 */
final class FilterWords {
    private static final int LONGEST_GAP = 255;
    private static final int HEADER = Integer.BYTES + 1;

    private FilterWords() {}

    static byte[] encode(long[] words) {
        long ones = LongStream.of(words).map(Long::bitCount).sum();
        long most = ones + (long) words.length * Long.SIZE / LONGEST_GAP;
        int plain = words.length * Long.BYTES;
        // A gap takes about as long to write and read as a byte takes to send.
        boolean sparse = 2 * most < plain;
        byte[] bytes = new byte[HEADER + (sparse ? (int) most : plain)];
        ByteBuffer out = ByteBuffer.wrap(bytes);
        out.putInt(words.length).put((byte) (sparse ? 1 : 0));
        if (sparse) {
            return Arrays.copyOf(bytes, writeGaps(words, bytes));
        }
        out.asLongBuffer().put(words);
        return bytes;
    }

    static long[] decode(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        long[] words = new long[in.getInt()];
        if (in.get() == 0) {
            in.asLongBuffer().get(words);
        } else {
            readGaps(bytes, words);
        }
        return words;
    }

    /** Returns where they end. */
    private static int writeGaps(long[] words, byte[] bytes) {
        int at = HEADER;
        long next = 0;
        for (int i = 0; i < words.length; i++) {
            for (long rest = words[i]; rest != 0; rest &= rest - 1) {
                long bit = (long) i * Long.SIZE + Long.numberOfTrailingZeros(rest);
                for (; bit - next >= LONGEST_GAP; next += LONGEST_GAP) {
                    bytes[at++] = (byte) LONGEST_GAP;
                }
                bytes[at++] = (byte) (bit - next);
                next = bit + 1;
            }
        }
        return at;
    }

    private static void readGaps(byte[] bytes, long[] words) {
        long bit = 0;
        for (int at = HEADER; at < bytes.length; at++) {
            int gap = Byte.toUnsignedInt(bytes[at]);
            bit += gap;
            if (gap < LONGEST_GAP) {
                words[(int) (bit >>> 6)] |= 1L << bit;
                bit++;
            }
        }
    }
}
