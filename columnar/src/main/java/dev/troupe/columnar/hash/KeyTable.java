package dev.troupe.columnar.hash;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.BatchBuilder;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.types.DataType;
import java.util.List;
import java.util.Optional;

/**
 * Numbers the distinct keys that it is shown, from 0 in order of arrival, and keeps a copy of each. NULL is a key like
 * any other. It finds keys through a {@link DirectIndex} while their ranges are small for the number of rows, and
 * otherwise through a {@link HashIndex}; either can be rebuilt from the copies. It belongs to one thread.
 */
public final class KeyTable {
    private static final long FREE_SLOTS = 1 << 12;
    private static final long SLOTS_PER_ROW = 32;
    private static final long SLOTS_PER_KEY = 32;
    private static final long CACHED_SLOTS = 1 << 20;
    private static final long MOST_SLOTS = 1 << 28;

    /** The slots may take an eighth of the allowance. */
    private static final long ALLOWED_BYTES_PER_SLOT = 8 * Integer.BYTES;

    private final Reservation memory;
    private final BatchBuilder keys;
    private final HashIndex hashed;
    private final DirectIndex direct;
    private final Scratch ids = new Scratch();
    private long rowsSeen;
    private long nextDirectAttempt;

    public KeyTable(List<DataType> types, Reservation memory) {
        this.memory = memory;
        keys = new BatchBuilder(types, memory);
        hashed = new HashIndex(keys, memory);
        direct = new DirectIndex(types, keys, memory);
    }

    /** The number of each row's key, valid until the next call. */
    public int[] number(List<Vector> columns, int count) {
        int[] numbers = ids.ids(count);
        rowsSeen += count;
        if (direct.tryNumber(columns, count, numbers)) {
            return numbers;
        }
        if (direct.isLaidOut() || rowsSeen >= nextDirectAttempt) {
            // An attempt reads all keys so far, so failed ones are spaced ever wider.
            nextDirectAttempt = 2 * rowsSeen;
            if (direct.tryLayOut(columns, count, affordableSlots()) && direct.tryNumber(columns, count, numbers)) {
                hashed.clear();
                return numbers;
            }
        }
        hashed.number(columns, count, numbers);
        return numbers;
    }

    public int size() {
        return keys.size();
    }

    /** The keys, in the order of their numbers. */
    public Batch keys() {
        return keys.batch();
    }

    /** The keys in ascending order, if they are integers of one column and dense enough for that to come free. */
    public Optional<DenseKeys> dense() {
        return direct.dense();
    }

    private long affordableSlots() {
        return Math.min(
                Math.clamp(memory.allowance() / ALLOWED_BYTES_PER_SLOT, FREE_SLOTS, MOST_SLOTS),
                Math.min(FREE_SLOTS + SLOTS_PER_ROW * rowsSeen, CACHED_SLOTS + SLOTS_PER_KEY * size()));
    }
}
