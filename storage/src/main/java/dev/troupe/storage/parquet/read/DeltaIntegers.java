package dev.troupe.storage.parquet.read;

import dev.troupe.storage.scan.Words;

/** Integers stored as differences, in blocks that each have a least difference, and miniblocks that each have a bit width. */
final class DeltaIntegers {
    private static final int MOST_BLOCK_VALUES = 1 << 24;
    private static final int WORD_BITS = 57;

    private final Input in;
    private final int miniblocks;
    private final int miniblockValues;
    private long left;
    private long last;
    private boolean started;
    private long leastDelta;
    private int widths;
    private int miniblock;
    private int width;
    private long bit;
    private int leftInMiniblock;

    DeltaIntegers(Input in) {
        this.in = in;
        long blockValues = in.varint();
        long parts = in.varint();
        left = in.varint();
        last = Words.unzigzag(in.varint());
        if (blockValues <= 0
                || blockValues > MOST_BLOCK_VALUES
                || parts <= 0
                || parts > blockValues
                || blockValues % (8 * parts) != 0
                || left < 0) {
            throw in.file.corrupt("a page of differences has an impossible header");
        }
        miniblocks = (int) parts;
        miniblockValues = (int) (blockValues / parts);
        miniblock = miniblocks;
    }

    /** The integers at which {@code in} stands. It moves past them. */
    static DeltaIntegers takenFrom(Input in) {
        DeltaIntegers integers = new DeltaIntegers(in.copy());
        DeltaIntegers walker = new DeltaIntegers(in);
        for (walker.left--; walker.left > 0; walker.left -= walker.miniblockValues) {
            walker.nextMiniblock();
        }
        return integers;
    }

    /** Sums wrap around in 64 bits, so those of a narrower column are right only in their low bits. */
    long[] next(int count, long[] out) {
        if (count > left) {
            throw in.truncated();
        }
        int done = 0;
        if (!started && count > 0) {
            started = true;
            out[done++] = last;
            left--;
        }
        while (done < count) {
            if (leftInMiniblock == 0) {
                nextMiniblock();
            }
            int length = Math.min(count - done, leftInMiniblock);
            last = sum(in.data, bit, width, leastDelta, last, out, done, done + length);
            bit += (long) length * width;
            leftInMiniblock -= length;
            left -= length;
            done += length;
        }
        return out;
    }

    private void nextMiniblock() {
        if (miniblock == miniblocks) {
            leastDelta = Words.unzigzag(in.varint());
            widths = in.take(miniblocks);
            miniblock = 0;
        }
        width = in.data[widths + miniblock++] & 0xFF;
        // Some writers leave out the padding of the last miniblock.
        if (width > Long.SIZE || Math.min(left, miniblockValues) * width > 8L * in.remaining()) {
            throw in.truncated();
        }
        bit = 8L * in.take(Math.min((long) miniblockValues / 8 * width, in.remaining()));
        leftInMiniblock = miniblockValues;
    }

    private static long sum(byte[] data, long bit, int width, long leastDelta, long last, long[] out, int at, int end) {
        long mask = width == Long.SIZE ? -1 : (1L << width) - 1;
        for (int i = at; i < end; i++, bit += width) {
            long word = HybridRuns.wordAt(data, bit);
            if (width > WORD_BITS) {
                word |= HybridRuns.wordAt(data, bit + Integer.SIZE) << Integer.SIZE;
            }
            last += leastDelta + (word & mask);
            out[i] = last;
        }
        return last;
    }
}
