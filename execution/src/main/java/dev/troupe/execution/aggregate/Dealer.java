package dev.troupe.execution.aggregate;

import java.util.HashSet;
import java.util.Set;

/**
 * Decides for one thread when looking keys up does not pay. If its table outgrows the processor's cache and most rows still
 * bring a new key, each further row is made a group of its own, and runs of those are dealt to the partitions, where merging
 * finds the repeats in tables that are small. That ends for good once keys have come a few times each.
 */
final class Dealer {
    static final int RUN_GROUPS = 1 << 17;

    /** Bounds the memory that unmerged repeats take. */
    private static final int MOST_ROWS_PER_KEY = 4;

    private static final int MOST_BYTES_PER_GROUP = 256;

    /** One key in this many is remembered, by its hash, to tell how many there are. */
    private static final int SAMPLE = 1 << 10;

    private final Set<Long> sample = new HashSet<>();
    private boolean willing;
    private long rows;

    Dealer(boolean willing) {
        this.willing = willing;
    }

    /** Notes that the table has taken so many more rows, and returns whether to {@link #deal} it now. */
    boolean isDue(GroupTable table, int added) {
        rows += added;
        if (willing && table.size() >= RUN_GROUPS && sample.isEmpty()) {
            willing = table.isBetterKeptSmall()
                    && rows <= 2L * table.size()
                    && table.bytes() <= (long) MOST_BYTES_PER_GROUP * table.size();
        }
        return willing && table.size() >= RUN_GROUPS;
    }

    DealtGroups deal(GroupTable table) {
        DealtGroups dealt = table.deal(this::sample);
        // A piece that is alone in its partition is not merged, so one with repeats must always meet another.
        willing = dealt.reachesAllPartitions() && rows <= (long) MOST_ROWS_PER_KEY * SAMPLE * sample.size();
        return dealt;
    }

    /** Repeats are worth finding early when memory is short. */
    void giveUp() {
        willing = false;
    }

    /** Whether the next table should make a group of each row. */
    boolean goesOn() {
        return willing;
    }

    private void sample(long[] hashes, int count) {
        for (int i = 0; i < count; i++) {
            if ((hashes[i] >>> Integer.SIZE) % SAMPLE == 0) {
                sample.add(hashes[i]);
            }
        }
    }
}
