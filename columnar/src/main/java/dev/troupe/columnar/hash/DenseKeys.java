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

    /** The numbers of the keys from {@code low} to {@code high}. */
    public int[] between(long low, long high) {
        if (high < first || low > last()) {
            return new int[0];
        }
        int from = (int) (Math.max(low, first) - first);
        int to = (int) (Math.min(high, last()) - first) + 1;
        int count = 0;
        for (int slot = from; slot < to; slot++) {
            count += -slots[slot] >>> 31;
        }
        int[] numbers = new int[count];
        for (int slot = from, found = 0; found < count; slot++) {
            numbers[found] = slots[slot] - 1;
            found += -slots[slot] >>> 31;
        }
        return numbers;
    }
}
