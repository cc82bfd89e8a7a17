package dev.troupe.columnar.aggregate;

import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vectors;
import java.util.Arrays;

/** The group of each row of a batch. Groups are numbered from 0. One instance serves batch after batch. */
public final class Groups {
    /**
     * With few groups, neighbouring rows update the same cell and each must wait for the one before. So sums are first
     * spread over this many cells, or banks, for each group.
     */
    static final int BANKS = 4;

    static final int MOST_BANKED_GROUPS = 32;
    private static final int FEWEST_BANKED_ROWS = 512;

    private final Scratch idScratch = new Scratch();
    private final Scratch bankScratch = new Scratch();
    private final int[] bankSizes = new int[BANKS * MOST_BANKED_GROUPS];
    private int[] ids = {};
    private int rowCount;
    private int groupCount;
    private boolean everyRow;
    private boolean banksKnown;
    private boolean sizesKnown;

    /** Describes a whole batch. Each group that is new since the last batch has a row in this one. */
    public Groups set(int[] groupIds, int rows, int groups) {
        ids = groupIds;
        rowCount = rows;
        groupCount = groups;
        everyRow = true;
        banksKnown = false;
        sizesKnown = false;
        return this;
    }

    /** Describes the listed rows of another batch. */
    public Groups select(Groups whole, int[] rows, int count) {
        set(Vectors.gather(whole.ids, rows, count, idScratch.ids(count)), count, whole.groupCount);
        everyRow = false;
        return this;
    }

    int[] ids() {
        return ids;
    }

    int rowCount() {
        return rowCount;
    }

    int groupCount() {
        return groupCount;
    }

    boolean hasEveryRow() {
        return everyRow;
    }

    boolean isBanked() {
        return groupCount <= MOST_BANKED_GROUPS && rowCount >= FEWEST_BANKED_ROWS;
    }

    /** Each row's bank. Those of group {@code g} start at {@code g * BANKS}. */
    int[] banks() {
        int[] banks = bankScratch.ids(rowCount);
        if (!banksKnown) {
            spread(ids, Vectors.identity(rowCount), rowCount, banks);
            banksKnown = true;
        }
        return banks;
    }

    /** How many rows each bank has. */
    int[] bankSizes() {
        if (!sizesKnown) {
            Arrays.fill(bankSizes, 0);
            int[] banks = banks();
            for (int i = 0; i < rowCount; i++) {
                bankSizes[banks[i]]++;
            }
            sizesKnown = true;
        }
        return bankSizes;
    }

    private static void spread(int[] ids, int[] positions, int count, int[] banks) {
        for (int i = 0; i < count; i++) {
            banks[i] = ids[i] * BANKS + (positions[i] & (BANKS - 1));
        }
    }
}
