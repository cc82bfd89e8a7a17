package dev.troupe.columnar.hash;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.BatchBuilder;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the distinct keys that it is shown, from 0 up, and keeps a copy of each. NULL is a key like any other. It belongs
 * to one thread.
 *
 * <p>Strings that come in dictionaries are replaced by {@link StringCodes}. Keys that are then all integers are packed into
 * one, and found through a {@link DirectIndex} while their ranges are small for the number of rows, or else a {@link
 * PackedIndex}. Other keys need a {@link HashIndex}. Each index can be built from the copies, so the table changes from one to
 * another as the keys demand.
 */
public final class KeyTable {
    private static final long FREE_SLOTS = 1 << 12;
    private static final long SLOTS_PER_ROW = 32;
    private static final long SLOTS_PER_KEY = 32;
    private static final long CACHED_SLOTS = 1 << 20;
    private static final long MOST_SLOTS = 1 << 28;

    /** The slots may take an eighth of the allowance. */
    private static final long ALLOWED_BYTES_PER_SLOT = 8 * Integer.BYTES;

    /** Further columns may multiply the slots of the first by so much, and its ranges still cut the keys finely. */
    private static final int MOST_STRIDE = 32;

    private static final int FEW_STRINGS = 256;

    private final List<DataType> types;
    private final Reservation memory;
    private final Scratch ids = new Scratch();

    /** Null for a column that is kept as it comes. */
    private final @Nullable StringCodes[] codes;

    private final Extents extents;
    private BatchBuilder keys;
    private KeyIndex index;
    private int expectedKeys;
    private boolean matches = true;
    private long rowsSeen;
    private long nextReview;

    public KeyTable(List<DataType> types, Reservation memory) {
        this.types = types;
        this.memory = memory;
        codes = new StringCodes[types.size()];
        extents = new Extents(types.size());
        keys = new BatchBuilder(types, memory);
        index = new HashIndex(keys, memory);
    }

    /** Before the first rows: saves growing, if about so many keys are to come. */
    public void expect(int count) {
        expectedKeys = count;
    }

    /** Before the first rows: takes every row's key for a new one, without a look. */
    public void skipMatching() {
        matches = false;
    }

    /** The number of each row's key, valid until the next call. */
    public int[] number(List<Vector> columns, int count) {
        if (rowsSeen == 0) {
            chooseCodes(columns);
        }
        rowsSeen += count;
        List<Vector> coded = new ArrayList<>(columns);
        for (int i = 0; i < codes.length; i++) {
            StringCodes strings = codes[i];
            if (strings != null) {
                coded.set(i, strings.encode(columns.get(i), count));
            }
        }
        int[] numbers = ids.ids(count);
        if (!matches) {
            for (int i = 0, first = size(); i < count; i++) {
                numbers[i] = first + i;
            }
            keys.append(Batch.of(count, coded));
            return numbers;
        }
        if (rowsSeen >= nextReview && !(index instanceof DirectIndex)) {
            chooseIndex(coded, count);
        }
        while (!index.tryNumber(coded, count, numbers)) {
            chooseIndex(coded, count);
        }
        return numbers;
    }

    public int size() {
        return keys.size();
    }

    /** The keys, in the order of their numbers. */
    public Batch keys() {
        Batch stored = keys.batch();
        List<Vector> columns = new ArrayList<>();
        for (int i = 0; i < codes.length; i++) {
            StringCodes strings = codes[i];
            columns.add(strings == null ? stored.column(i) : strings.decode((LongVector) stored.column(i), size()));
        }
        return Batch.of(size(), columns);
    }

    /** The keys by ranges of their first column, if they are dense enough for that to come free. */
    public Optional<DenseKeys> dense() {
        return index instanceof DirectIndex direct && codes.length > 0 && codes[0] == null
                ? Optional.of(direct.dense()).filter(dense -> dense.stride() <= MOST_STRIDE)
                : Optional.empty();
    }

    /** Whether a large table of such keys is slow to grow, and a new one would have few strings to learn. */
    public boolean isBetterKeptSmall() {
        return (codes.length > 1 || !(index instanceof DirectIndex))
                && Stream.of(codes).allMatch(strings -> strings == null || strings.size() <= FEW_STRINGS);
    }

    /** The first batch speaks for the rest. */
    private void chooseCodes(List<Vector> columns) {
        List<DataType> stored = new ArrayList<>(types);
        for (int i = 0; i < codes.length; i++) {
            codes[i] = StringCodes.suit(columns.get(i)) ? new StringCodes(memory) : null;
            stored.set(i, codes[i] == null ? types.get(i) : Primitive.BIGINT);
        }
        keys = new BatchBuilder(stored, memory);
        keys.ensureCapacity(expectedKeys);
        index = new HashIndex(keys, memory);
    }

    /** Moves to the best index for the keys so far and those of a batch. */
    private void chooseIndex(List<Vector> columns, int count) {
        nextReview = 2 * rowsSeen;
        boolean integers = extents.tryInclude(keys.batch(), columns, count);
        Packing snug = integers ? extents.snug(affordableSlots()) : null;
        if (snug != null) {
            index.close();
            index = new DirectIndex(snug, keys, memory);
            return;
        }
        if (integers && index instanceof PackedIndex packed && extents.lieWithin(packed.packing())) {
            return;
        }
        Packing roomy = integers && columns.size() > 1 ? extents.roomy() : null;
        if (roomy != null || !(index instanceof HashIndex)) {
            index.close();
            index = roomy == null ? new HashIndex(keys, memory) : new PackedIndex(roomy, keys, memory);
        }
    }

    private long affordableSlots() {
        return Math.min(
                Math.clamp(memory.allowance() / ALLOWED_BYTES_PER_SLOT, FREE_SLOTS, MOST_SLOTS),
                Math.min(
                        FREE_SLOTS + SLOTS_PER_ROW * Math.max(rowsSeen, expectedKeys),
                        CACHED_SLOTS + SLOTS_PER_KEY * size()));
    }
}
