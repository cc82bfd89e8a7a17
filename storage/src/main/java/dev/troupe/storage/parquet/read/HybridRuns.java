package dev.troupe.storage.parquet.read;

import dev.troupe.storage.scan.Words;
import java.util.Arrays;

/**
 * Levels, dictionary ids and booleans: runs that each repeat one number, or pack many from the lowest bit on. Numbers are
 * asked for by position, never before the position that the previous call began at. Passing over a run costs only its header.
 */
final class HybridRuns {
    private final Input in;
    private final int width;
    private final int mask;

    /** The current run holds the positions from {@code first} up to {@code limit}. */
    private int first;

    private int limit;
    private int header;
    private int payload;
    private boolean packed;

    /** The run in which the previous call began. */
    private int markedHeader;

    private int markedFirst;

    HybridRuns(Input in, int width) {
        if (width > Integer.SIZE) {
            throw in.file.corrupt("a page has an impossible bit width");
        }
        this.in = in;
        this.width = width;
        this.mask = (int) ((1L << width) - 1);
    }

    /** The bits that it takes to hold {@code most}. */
    static int widthOf(int most) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(most);
    }

    /** Whether one run says that all these numbers are {@code value}. */
    boolean repeats(int from, int count, int value) {
        seek(from);
        return !packed && from + count <= limit && repeated() == value;
    }

    int[] read(int from, int count, int[] out, int at) {
        seek(from);
        for (int next = from, end = from + count; next < end; ) {
            while (next >= limit) {
                nextRun();
            }
            int length = Math.min(end, limit) - next;
            if (packed) {
                unpack(in.data, bitOf(next), width, out, at, at + length);
            } else {
                Arrays.fill(out, at, at + length, repeated());
            }
            next += length;
            at += length;
        }
        return out;
    }

    /** The numbers at {@code from + rows[i]}, which never descend. */
    int[] pick(int from, int[] rows, int count, int[] out) {
        seek(from);
        for (int i = 0; i < count; i++) {
            int position = from + rows[i];
            while (position >= limit) {
                nextRun();
            }
            out[i] = packed ? (int) wordAt(in.data, bitOf(position)) & mask : repeated();
        }
        return out;
    }

    /** At least 57 bits from {@code bit} on. */
    static long wordAt(byte[] data, long bit) {
        return Words.littleLong(data, (int) (bit >>> 3)) >>> (bit & 7);
    }

    private void seek(int position) {
        if (position < first) {
            in.position = markedHeader;
            limit = markedFirst;
        }
        while (position >= limit) {
            nextRun();
        }
        markedHeader = header;
        markedFirst = first;
    }

    private void nextRun() {
        header = in.position;
        first = limit;
        long word = in.varint();
        long length = Math.min(word >>> 1, Integer.MAX_VALUE);
        packed = (word & 1) != 0;
        if (packed) {
            // Some writers leave out the padding of the last eight.
            long bytes = Math.min(length * width, in.remaining());
            length = bytes == length * width ? 8 * length : 8 * bytes / width;
            payload = in.take(bytes);
        } else {
            payload = in.take((width + 7) >>> 3);
        }
        limit = (int) Math.min(first + length, Integer.MAX_VALUE);
    }

    private int repeated() {
        return Words.littleInt(in.data, payload) & mask;
    }

    private long bitOf(int position) {
        return 8L * payload + (long) (position - first) * width;
    }

    private static void unpack(byte[] data, long bit, int width, int[] out, int at, int end) {
        int mask = (int) ((1L << width) - 1);
        int i = at;
        for (; width <= 7 && i + 8 <= end; i += 8, bit += 8L * width) {
            long word = Long.expand(wordAt(data, bit), mask * Words.EACH_BYTE);
            out[i] = (int) word & 0xFF;
            out[i + 1] = (int) (word >>> 8) & 0xFF;
            out[i + 2] = (int) (word >>> 16) & 0xFF;
            out[i + 3] = (int) (word >>> 24) & 0xFF;
            out[i + 4] = (int) (word >>> 32) & 0xFF;
            out[i + 5] = (int) (word >>> 40) & 0xFF;
            out[i + 6] = (int) (word >>> 48) & 0xFF;
            out[i + 7] = (int) (word >>> 56);
        }
        for (; width <= 14 && i + 4 <= end; i += 4, bit += 4L * width) {
            long word = Long.expand(wordAt(data, bit), mask * 0x0001_0001_0001_0001L);
            out[i] = (int) word & 0xFFFF;
            out[i + 1] = (int) (word >>> 16) & 0xFFFF;
            out[i + 2] = (int) (word >>> 32) & 0xFFFF;
            out[i + 3] = (int) (word >>> 48);
        }
        for (; i < end; i++, bit += width) {
            out[i] = (int) wordAt(data, bit) & mask;
        }
    }
}
