package dev.troupe.storage.orc.stream;

import dev.troupe.storage.scan.Words;
import java.util.Arrays;

/** Decodes one run at a time of a stream in either version of ORC's integer run-length encoding. */
public final class IntegerRun {
    /** The longest run: 512 values of 64 bits, with a header, a base and 31 patches. */
    static final int MOST_BYTES = 4 + (512 + 1 + 31) * Long.BYTES;
    /** The places that decoding a run may write. */
    static final int MOST_VALUES = 512 + BitPacking.OVERRUN;

    static final int SHORT_REPEAT = 0;
    static final int DIRECT = 1;
    static final int PATCHED_BASE = 2;

    private static final int[] WIDTHS = {
        1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 26, 28, 30, 32, 40, 48,
        56, 64
    };

    final ByteStream in;
    final boolean signed;
    final boolean secondVersion;

    public IntegerRun(ByteStream in, boolean signed, boolean secondVersion) {
        this.in = in;
        this.signed = signed;
        this.secondVersion = secondVersion;
    }

    /** The kind of the second-version run that starts with the bytes of {@code header}. */
    static int kind(long header) {
        return (int) (header >>> 62);
    }

    static int width(long header) {
        return WIDTHS[(int) (header >>> 57) & 31];
    }

    static int length(long header) {
        return ((int) (header >>> 48) & 0x1FF) + 1;
    }

    /** Decodes the run that the stream has {@linkplain ByteStream#beginRun begun}, and returns its length. */
    int decode(long[] out, int at) {
        long header = Words.bigLong(in.buffer, in.position);
        if (!secondVersion) {
            return decodeFirstVersion(header, out, at);
        }
        return switch (kind(header)) {
            case SHORT_REPEAT -> decodeShortRepeat(header, out, at);
            case DIRECT -> decodeDirect(header, out, at);
            case PATCHED_BASE -> decodePatched(header, out, at);
            default -> decodeDeltas(header, out, at);
        };
    }

    /** Unpacks the body of a direct run. */
    void unpack(int from, int width, long[] out, int at, int length) {
        BitPacking.unpack(in.buffer, from, width, out, at, length);
        if (signed) {
            for (int i = at; i < at + length; i++) {
                out[i] = Words.unzigzag(out[i]);
            }
        }
    }

    long value(long encoded) {
        return signed ? Words.unzigzag(encoded) : encoded;
    }

    private int decodeShortRepeat(long header, long[] out, int at) {
        int bytes = (int) (header >>> 59) + 1;
        long value = value(Words.bigLong(in.buffer, in.position + 1) >>> (-8 * bytes));
        in.endRun(in.position + 1 + bytes);
        // Always the longest length: that is cheaper than a loop whose end the processor cannot predict.
        for (int i = 0; i < 10; i++) {
            out[at + i] = value;
        }
        return ((int) (header >>> 56) & 7) + 3;
    }

    private int decodeDirect(long header, long[] out, int at) {
        int width = width(header);
        int length = length(header);
        int from = in.position + 2;
        in.endRun(from + BitPacking.bytes(length, width));
        if (length <= 4) {
            for (int i = 0; i < 4; i++) {
                out[at + i] = value(BitPacking.get(in.buffer, from, width, i));
            }
        } else {
            unpack(from, width, out, at, length);
        }
        return length;
    }

    private int decodePatched(long header, long[] out, int at) {
        int width = width(header);
        int length = length(header);
        int baseBits = 8 * (((int) (header >>> 45) & 7) + 1);
        int patchBits = WIDTHS[(int) (header >>> 40) & 31];
        int gapBits = ((int) (header >>> 37) & 7) + 1;
        int patches = (int) (header >>> 32) & 31;
        if (patchBits + gapBits > Long.SIZE) {
            throw in.corrupt("a run has patches of more than 64 bits");
        }
        int entryBits = roundedWidth(patchBits + gapBits);
        long signAndBase = Words.bigLong(in.buffer, in.position + 4);
        long magnitude = (signAndBase & Long.MAX_VALUE) >>> -baseBits;
        int from = in.position + 4 + baseBits / 8;
        int patchesFrom = from + BitPacking.bytes(length, width);
        in.endRun(patchesFrom + BitPacking.bytes(patches, entryBits));

        BitPacking.unpack(in.buffer, from, width, out, at, length);
        long patched = 0;
        for (int i = 0; i < patches; i++) {
            long entry = BitPacking.get(in.buffer, patchesFrom, entryBits, i);
            patched += entry >>> patchBits;
            if (patched >= length) {
                throw in.corrupt("a patch lies outside its run");
            }
            out[at + (int) patched] |= (entry & ((1L << patchBits) - 1)) << width;
        }
        long base = signAndBase < 0 ? -magnitude : magnitude;
        for (int i = at; i < at + length; i++) {
            out[i] += base;
        }
        return length;
    }

    private int decodeDeltas(long header, long[] out, int at) {
        int length = length(header);
        in.position += 2;
        long first = value(varint());
        long step = Words.unzigzag(varint());
        boolean evenSteps = (header >>> 57 & 31) == 0;
        if (evenSteps) {
            return fillSteps(first, step, out, at, length);
        }
        if (length < 2) {
            throw in.corrupt("a run of differences has one value");
        }
        int width = width(header);
        int from = in.position;
        in.endRun(from + BitPacking.bytes(length - 2, width));
        BitPacking.unpack(in.buffer, from, width, out, at + 2, length - 2);
        long sign = step >> 63;
        long value = first + step;
        out[at] = first;
        out[at + 1] = value;
        for (int i = at + 2; i < at + length; i++) {
            value += (out[i] ^ sign) - sign;
            out[i] = value;
        }
        return length;
    }

    private int decodeFirstVersion(long header, long[] out, int at) {
        int control = (int) (header >> 56);
        if (control >= 0) {
            in.position += 2;
            return fillSteps(value(varint()), (byte) (header >>> 48), out, at, control + 3);
        }
        in.position++;
        for (int i = 0; i < -control; i++) {
            out[at + i] = value(varint());
        }
        return -control;
    }

    private static int fillSteps(long first, long step, long[] out, int at, int length) {
        if (step == 0) {
            Arrays.fill(out, at, at + length, first);
        } else {
            long value = first;
            for (int i = at; i < at + length; i++, value += step) {
                out[i] = value;
            }
        }
        return length;
    }

    private long varint() {
        byte[] buffer = in.buffer;
        int position = in.position;
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            byte next = buffer[position++];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                in.endRun(position);
                return value;
            }
        }
        throw in.corrupt("an integer has more than 64 bits");
    }

    private static int roundedWidth(int bits) {
        int index = Arrays.binarySearch(WIDTHS, bits);
        return WIDTHS[index < 0 ? ~index : index];
    }
}
