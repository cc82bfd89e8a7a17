package dev.troupe.columnar.function.kernel;

import dev.troupe.columnar.expression.Call;
import java.util.Random;
import java.util.function.IntSupplier;

/** Matsumoto and Nishimura's MT19937, seeded as Spark seeds it: from the seed plus a number from {@link RowStreams}. */
public final class MersenneTwister extends Random {
    private static final long serialVersionUID = 1;
    private static final int WORDS = 624;
    private static final int MIDDLE = 397;

    private final long seed;
    private final transient IntSupplier stream;
    private final int[] state = new int[WORDS];

    /** The word that is next, or -1 before the state is seeded. */
    private int at = -1;

    public MersenneTwister(Call call, long seed) {
        this.seed = seed;
        this.stream = RowStreams.of(call);
    }

    @Override
    public long nextLong() {
        return ((long) next(Integer.SIZE) << Integer.SIZE) | Integer.toUnsignedLong(next(Integer.SIZE));
    }

    @Override
    protected int next(int bits) {
        if (at < 0) {
            fill(seed + stream.getAsInt());
            at = 0;
        }
        int following = (at + 1) % WORDS;
        int joined = (state[at] & Integer.MIN_VALUE) | (state[following] & Integer.MAX_VALUE);
        int word = state[(at + MIDDLE) % WORDS] ^ (joined >>> 1) ^ (-(joined & 1) & 0x9908b0df);
        state[at] = word;
        at = following;
        word ^= word >>> 11;
        word ^= (word << 7) & 0x9d2c5680;
        word ^= (word << 15) & 0xefc60000;
        return (word ^ (word >>> 18)) >>> (Integer.SIZE - bits);
    }

    /** The authors' seeding from an array, here of the key's two halves. */
    private void fill(long key) {
        int[] halves = {(int) (key >>> Integer.SIZE), (int) key};
        state[0] = 19650218;
        for (int i = 1; i < WORDS; i++) {
            state[i] = 1812433253 * spread(i - 1) + i;
        }
        for (int step = 0; step < 2 * WORDS - 1; step++) {
            int i = 1 + step % (WORDS - 1);
            state[i] = step < WORDS
                    ? (state[i] ^ (spread(i - 1) * 1664525)) + halves[step % 2] + step % 2
                    : (state[i] ^ (spread(i - 1) * 1566083941)) - i;
            if (i == WORDS - 1) {
                state[0] = state[i];
            }
        }
        state[0] = Integer.MIN_VALUE;
    }

    private int spread(int word) {
        return state[word] ^ (state[word] >>> 30);
    }
}
