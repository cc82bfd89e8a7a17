package dev.troupe.runtime.schedule;

import java.util.BitSet;

/** One partition of the outputs of some tasks of a stage. Nobody changes the set. */
public record Share(int partition, BitSet tasks) {
    /** Of the tasks from {@code from} up to {@code to}. */
    static Share of(int partition, int from, int to) {
        BitSet tasks = new BitSet();
        tasks.set(from, to);
        return new Share(partition, tasks);
    }
}
