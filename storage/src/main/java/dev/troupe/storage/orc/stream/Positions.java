package dev.troupe.storage.orc.stream;

import org.jspecify.annotations.Nullable;

/** Where a row group starts in a column's streams. Each decoder takes its own numbers off the front. */
public final class Positions {
    /** The start of a stripe. */
    public static final Positions START = new Positions(null);

    /** No writer holds back more values than this before it writes them as runs. */
    private static final int MOST_PENDING_VALUES = 1 << 16;

    private final long @Nullable [] numbers;
    private int taken;

    public Positions(long @Nullable [] numbers) {
        this.numbers = numbers;
    }

    long nextOffset(ByteStream stream) {
        if (numbers == null) {
            return 0;
        }
        if (taken == numbers.length || numbers[taken] < 0) {
            throw stream.corrupt("a row index is malformed");
        }
        return numbers[taken++];
    }

    /** How many values lie between the start of a run and the row group. */
    int nextCount(ByteStream stream) {
        long count = nextOffset(stream);
        if (count > MOST_PENDING_VALUES) {
            throw stream.corrupt("a row index points outside its run");
        }
        return (int) count;
    }
}
