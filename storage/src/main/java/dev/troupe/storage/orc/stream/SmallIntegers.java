package dev.troupe.storage.orc.stream;

import dev.troupe.storage.scan.Words;

/**
 * Run-length encoded integers that are known to fit in a byte: the scales of decimals, and ids into a small
 * dictionary. Such streams tend to have runs of only a few values, which are decoded here a word at a time.
 */
public final class SmallIntegers extends ByteValues {
    /** The bits of a header that mark a direct run of up to 8 bits a value. */
    private static final int NARROW_DIRECT = 0b0100;
    /** The bits of a header that mark a run of differences, all of them zero, from a value of one byte. */
    private static final long LONG_REPEAT_MASK = 0xFE00_80FF_0000_0000L;

    private static final long LONG_REPEAT = 0xC000_0000_0000_0000L;

    private final IntegerRun runs;
    private long[] unusual = {};

    public SmallIntegers(IntegerRun runs) {
        super(runs.in);
        this.runs = runs;
    }

    @Override
    int decode(byte[] out, int at, int count) {
        while (at < count) {
            in.beginRun();
            int reached = runs.secondVersion ? decodeUsual(out, at, count) : at;
            at = reached > at ? reached : decodeAny(out, at);
        }
        return at;
    }

    /** Stops at the first run of an unusual kind, and where the window may end. */
    private int decodeUsual(byte[] out, int at, int count) {
        byte[] buffer = in.buffer;
        int position = in.position;
        int safeLimit = in.safeLimit();
        boolean signed = runs.signed;
        while (at < count && position < safeLimit) {
            long header = Words.bigLong(buffer, position);
            int first = (int) (header >>> 56);
            if (first < 8) {
                long word = values((header >>> 48 & 0xFF) * Words.EACH_BYTE, signed);
                Words.putBigLong(out, at, word);
                Words.putBigLong(out, at + Long.BYTES, word);
                at += first + 3;
                position += 2;
            } else if (first >>> 4 == NARROW_DIRECT) {
                int width = (first >>> 1 & 7) + 1;
                int length = IntegerRun.length(header);
                long mask = ((1L << width) - 1) * Words.EACH_BYTE;
                int from = position + 2;
                position = from + BitPacking.bytes(length, width);
                int i = at;
                at += length;
                do {
                    Words.putBigLong(
                            out, i, values(Long.expand(Words.bigLong(buffer, from) >>> (-8 * width), mask), signed));
                    from += width;
                    i += Long.BYTES;
                } while (i < at);
            } else if ((header & LONG_REPEAT_MASK) == LONG_REPEAT) {
                long word = values((header >>> 40 & 0xFF) * Words.EACH_BYTE, signed);
                int i = at;
                at += IntegerRun.length(header);
                position += 4;
                do {
                    Words.putBigLong(out, i, word);
                    Words.putBigLong(out, i + Long.BYTES, word);
                    Words.putBigLong(out, i + 2 * Long.BYTES, word);
                    i += 3 * Long.BYTES;
                } while (i < at);
            } else {
                break;
            }
        }
        in.endRun(position);
        return at;
    }

    /** Undoes the zigzag encoding of eight bytes at once. */
    private static long values(long word, boolean signed) {
        return signed ? (word >>> 1 & 0x7F * Words.EACH_BYTE) ^ (word & Words.EACH_BYTE) * 0xFF : word;
    }

    private int decodeAny(byte[] out, int at) {
        if (unusual.length == 0) {
            unusual = new long[IntegerRun.MOST_VALUES];
        }
        int length = runs.decode(unusual, 0);
        long bias = runs.signed ? -Byte.MIN_VALUE : 0;
        long excess = 0;
        for (int i = 0; i < length; i++) {
            out[at + i] = (byte) unusual[i];
            excess |= (unusual[i] + bias) >>> Byte.SIZE;
        }
        if (excess != 0) {
            throw in.corrupt("a decimal's scale or a dictionary id is out of range");
        }
        return at + length;
    }
}
