package dev.troupe.storage.orc.stream;

import dev.troupe.storage.scan.Words;

/** Booleans, as 0 and 1. They are stored eight to a byte, and the bytes in runs. */
public final class Bits extends ByteValues {
    private final ByteRuns bytes;

    public Bits(ByteStream in) {
        super(in);
        this.bytes = new ByteRuns(in);
    }

    @Override
    void seekRun(Positions positions) {
        bytes.seek(positions);
    }

    @Override
    int decode(byte[] out, int at, int count) {
        int length = Math.max(0, Math.ceilDiv(count - at, Byte.SIZE));
        byte[] packed = bytes.load(length);
        for (int i = 0; i < length; i++) {
            Words.putBigLong(out, at + i * Byte.SIZE, Long.expand(packed[i], Words.EACH_BYTE));
        }
        return at + length * Byte.SIZE;
    }
}
