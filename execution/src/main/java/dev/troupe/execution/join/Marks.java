package dev.troupe.execution.join;

import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Vector;
import java.util.Arrays;

/**
 * What has been found out about some rows of one side. Flags only ever go up, so threads share them without locks, and
 * the outcome is read when they are done.
 */
final class Marks {
    private final boolean[] matched;
    private final boolean[] unknown;

    // Of a null-aware join's right side.
    private boolean rightHasRows;
    private boolean rightHasNull;

    Marks(boolean[] matched, boolean[] unknown) {
        this.matched = matched;
        this.unknown = unknown;
    }

    /** A flag that is already up is not written again, which would take its cache line from the other threads. */
    static void set(boolean[] flags, int[] rows, int count) {
        for (int i = 0; i < count; i++) {
            if (!flags[rows[i]]) {
                flags[rows[i]] = true;
            }
        }
    }

    /** The rows with a match; in a mark join, one whose test is true. */
    boolean[] matched() {
        return matched;
    }

    /** The rows with a match whose test is NULL. */
    boolean[] unknown() {
        return unknown;
    }

    /** Takes in matches of the left rows {@code rows}, with the outcomes of their tests. */
    void record(int[] rows, int count, LongVector tests) {
        for (int i = 0; i < count; i++) {
            if (tests.isNull(i)) {
                unknown[rows[i]] = true;
            } else if (tests.values()[i] != 0) {
                matched[rows[i]] = true;
            }
        }
    }

    /** Notes that a null-aware join has right rows. */
    void sawRightRows(boolean withNull) {
        rightHasRows = true;
        if (withNull) {
            rightHasNull = true;
        }
    }

    /** Accounts for the pairs of a null-aware join that no lookup finds: those with a NULL on either side. */
    void settleNulls(Vector leftKeys, int count) {
        boolean[] nulls = leftKeys.nulls();
        if (rightHasNull) {
            Arrays.fill(unknown, 0, count, true);
        } else if (rightHasRows && nulls != null) {
            System.arraycopy(nulls, 0, unknown, 0, count);
        }
    }
}
