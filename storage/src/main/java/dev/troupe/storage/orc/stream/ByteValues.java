package dev.troupe.storage.orc.stream;

/** A stream whose values each fit in a byte, a batch at a time. */
public abstract sealed class ByteValues permits ByteRuns, Bits, SmallIntegers {
    /** Room for the rest of the batch's last run, and for a decoder to write whole words past that. */
    private static final int SPARE = IntegerRun.MOST_VALUES + 4 * Long.BYTES;

    final ByteStream in;
    private byte[] values = {};
    private int loaded;
    private int decoded;

    ByteValues(ByteStream in) {
        this.in = in;
    }

    public final void seek(Positions positions) {
        seekRun(positions);
        loaded = decoded = 0;
        load(positions.nextCount(in));
    }

    /** The next {@code count} values, valid until the next call. */
    public final byte[] load(int count) {
        int held = decoded - loaded;
        byte[] out = values.length < count + SPARE ? new byte[count + SPARE] : values;
        System.arraycopy(values, loaded, out, 0, held);
        values = out;
        in.mark();
        decoded = decode(out, held, count);
        loaded = count;
        return out;
    }

    void seekRun(Positions positions) {
        in.seek(positions);
    }

    /** Decodes whole runs from {@code at} on until {@code count} is reached, and returns where they end. */
    abstract int decode(byte[] out, int at, int count);
}
