package dev.troupe.columnar.hash;

/** The keys of a {@link KeyTable} over one integer column, to be looked up by range. Threads may share it. */
public final class DenseKeys {
    private final long first;
    /** For each key from {@code first} on and then for NULL, its number plus one, or 0. */
    private final int[] slots;

    DenseKeys(long first, int[] slots) {
        this.first = first;
        this.slots = slots;
    }

    /** No key is below this. */
    public long first() {
        return first;
    }

    /** No key is above this. */
    public long last() {
        return first + slots.length - 2;
    }

    /** The number of the NULL key, or -1. */
    public int nullKey() {
        return slots[slots.length - 1] - 1;
    }

    /** Lists the numbers of the keys from {@code low} to {@code high} in {@code numbers}, and returns how many there are. */
    public int between(long low, long high, int[] numbers) {
        if (high < first || low > last()) {
            return 0;
        }
        int count = 0;
        int end = (int) (Math.min(high, last()) - first);
        for (int slot = (int) (Math.max(low, first) - first); slot <= end; slot++) {
            numbers[count] = slots[slot] - 1;
            count += -slots[slot] >>> 31;
        }
        return count;
    }
}
