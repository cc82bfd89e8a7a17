package dev.troupe.columnar.function.kernel;

import dev.troupe.columnar.expression.Call;
import java.util.Random;
import java.util.function.IntSupplier;

/** Marsaglia's xorshift generator, seeded as Spark seeds it: from the seed plus a number from {@link RowStreams}. */
public final class RandomStream extends Random {
    private static final long serialVersionUID = 1;
    private static final int SCRAMBLER = 0x3c074a61;

    private final long seed;
    private long state;

    private final transient IntSupplier stream;

    public RandomStream(Call call, long seed) {
        this.seed = seed;
        this.stream = RowStreams.of(call);
    }

    @Override
    protected int next(int bits) {
        if (state == 0) {
            state = scramble(seed + stream.getAsInt());
        }
        state ^= state << 21;
        state ^= state >>> 35;
        state ^= state << 4;
        return (int) (state & ((1L << bits) - 1));
    }

    private static long scramble(long seed) {
        long bytes = Long.reverseBytes(seed);
        int low = Murmur3.ofLong(bytes, SCRAMBLER);
        return ((long) Murmur3.ofLong(bytes, low) << 32) | Integer.toUnsignedLong(low);
    }
}
