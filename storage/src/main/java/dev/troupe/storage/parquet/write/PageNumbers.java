package dev.troupe.storage.parquet.write;

import dev.troupe.columnar.memory.Reservation;
import java.util.Arrays;

/** The levels or ids of a page, before they are encoded. It reserves what it allocates. */
final class PageNumbers {
    private final Reservation memory;
    private int[] numbers = {};
    private int size;

    PageNumbers(Reservation memory) {
        this.memory = memory;
    }

    int[] array() {
        return numbers;
    }

    int size() {
        return size;
    }

    void clear() {
        size = 0;
    }

    void add(int[] more, int count) {
        makeRoom(size + count);
        System.arraycopy(more, 0, numbers, size, count);
        size += count;
    }

    /** Adds {@code number} until there are {@code total}. */
    void fillUp(int total, int number) {
        makeRoom(total);
        Arrays.fill(numbers, size, total, number);
        size = total;
    }

    private void makeRoom(int total) {
        if (total > numbers.length) {
            int grown = total + total / 2;
            memory.grow((long) Integer.BYTES * (grown - numbers.length));
            numbers = Arrays.copyOf(numbers, grown);
        }
    }
}
