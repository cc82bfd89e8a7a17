package dev.troupe.storage.orc.stream;

import dev.troupe.TroupeException;
import dev.troupe.storage.scan.Words;

/**
 * A stream of signed integers of any size, seven bits to a byte, a batch at a time. Loading a batch only maps the bytes
 * that end a value. Values are then cut out of whole words, and none waits for the one before it.
 */
public final class Varints {
    /** What {@link #all} and {@link #pick} return if a value has more than 56 bits. */
    public static final long TOO_LONG = -1;

    private static final int MOST_BYTES = 19;
    private static final long CONTINUATION_BITS = Words.EACH_BYTE << 7;
    private static final long PAYLOAD_BITS = 0x7F * Words.EACH_BYTE;

    private final ByteStream in;
    /** One bit for each byte of the batch, set where a value ends. */
    private long[] ends = {};

    private int count;

    public Varints(ByteStream in) {
        this.in = in;
    }

    public void seek(Positions positions) {
        in.seek(positions);
    }

    /** Makes the next {@code values} the batch. */
    public void load(int values) {
        count = values;
        int mostBlocks = Math.ceilDiv(values * MOST_BYTES, Long.SIZE);
        if (ends.length < mostBlocks) {
            ends = new long[mostBlocks];
        }
        in.mark();
        for (int block = 0, left = values; left > 0; block++) {
            if (block == mostBlocks) {
                throw tooLong();
            }
            in.beginRun();
            long bits = endsAt(in.buffer, in.position);
            int found = Long.bitCount(bits);
            int length = Long.SIZE;
            if (found >= left) {
                length = select(bits, left - 1) + 1;
                bits &= -1L >>> -length;
            }
            ends[block] = bits;
            left -= found;
            in.endRun(in.position + length);
        }
    }

    /** Decodes the batch, and returns a bound on the magnitude of its values. */
    public long all(long[] out) {
        byte[] buffer = in.buffer;
        if (in.position - in.mark == count) {
            return allSingleBytes(buffer, in.mark, out, count);
        }
        long seen = 0;
        int excess = 0;
        int start = in.mark;
        for (int block = 0, i = 0; i < count; block++) {
            int blockStart = in.mark + block * Long.SIZE;
            for (long bits = ends[block]; bits != 0; bits &= bits - 1) {
                int end = blockStart + Long.numberOfTrailingZeros(bits);
                long encoded = cut(buffer, start, end);
                excess |= end - start;
                seen |= encoded;
                out[i++] = Words.unzigzag(encoded);
                start = end + 1;
            }
        }
        return excess < Long.BYTES ? seen : TOO_LONG;
    }

    /** Like {@link #all}, for the values at {@code rows}, which never descend. */
    public long pick(int[] rows, int wanted, long[] out) {
        byte[] buffer = in.buffer;
        if (in.position - in.mark == count) {
            for (int i = 0; i < wanted; i++) {
                out[i] = Words.unzigzag(buffer[in.mark + rows[i]]);
            }
            return Byte.MAX_VALUE;
        }
        long seen = 0;
        for (int i = 0, block = 0, passed = 0; i < wanted; i++) {
            int start = in.mark;
            if (rows[i] > 0) {
                while (passed + Long.bitCount(ends[block]) < rows[i]) {
                    passed += Long.bitCount(ends[block++]);
                }
                start += block * Long.SIZE + select(ends[block], rows[i] - 1 - passed) + 1;
            }
            long stops = ~Words.littleLong(buffer, start) & CONTINUATION_BITS;
            if (stops == 0) {
                return TOO_LONG;
            }
            long encoded = cut(buffer, start, start + (Long.numberOfTrailingZeros(stops) >>> 3));
            seen |= encoded;
            out[i] = Words.unzigzag(encoded);
        }
        return seen;
    }

    /** Decodes the batch as 128-bit numbers. */
    public void allWide(long[] highs, long[] lows) {
        byte[] buffer = in.buffer;
        int position = in.mark;
        for (int i = 0; i < count; i++) {
            long high = 0;
            long low = 0;
            byte next = -1;
            for (int shift = 0; next < 0; shift += 7) {
                next = buffer[position++];
                long payload = next & 0x7F;
                if (shift == 126 && (next & 0xFC) != 0) {
                    throw tooLong();
                }
                low |= shift < Long.SIZE ? payload << shift : 0;
                high |= shift > Long.SIZE ? payload << (shift - Long.SIZE) : shift == 63 ? payload >>> 1 : 0;
            }
            long sign = -(low & 1);
            lows[i] = (low >>> 1 | high << 63) ^ sign;
            highs[i] = (high >>> 1) ^ sign;
        }
    }

    private static long allSingleBytes(byte[] buffer, int from, long[] out, int count) {
        for (int i = 0; i < count; i++) {
            int encoded = buffer[from + i];
            out[i] = (encoded >> 1) ^ -(encoded & 1);
        }
        return Byte.MAX_VALUE;
    }

    private static long endsAt(byte[] buffer, int from) {
        long continued = 0;
        for (int i = 0; i < Long.SIZE; i += Long.BYTES) {
            continued |= Long.compress(Words.littleLong(buffer, from + i), CONTINUATION_BITS) << i;
        }
        return ~continued;
    }

    /** The value whose first and last bytes, at most eight in all, are at {@code start} and {@code end}. */
    private static long cut(byte[] buffer, int start, int end) {
        return Long.compress(Words.littleLong(buffer, start), PAYLOAD_BITS >>> (56 - 8 * (end - start)));
    }

    /** The place of the set bit that has {@code rank} set bits below it. */
    private static int select(long bits, int rank) {
        return Long.numberOfTrailingZeros(Long.expand(1L << rank, bits));
    }

    private TroupeException tooLong() {
        return in.corrupt("a decimal has more than 128 bits");
    }
}
