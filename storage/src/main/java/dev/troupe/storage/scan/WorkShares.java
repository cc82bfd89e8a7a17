package dev.troupe.storage.scan;

import dev.troupe.storage.table.Split;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Deals the rows of a scan's splits out to its readers. The splits are laid end to end, and each reader works through
 * one stretch of them. A reader with nothing left takes the far half of the longest stretch, so readers seldom have to
 * seek, and finish together. Thread-safe.
 *
 * <p>A stretch may begin anywhere, since no file has been opened to tell where its row groups are. A row group belongs
 * to the stretch in which it starts.
 */
final class WorkShares {
    /** What starting on a split costs, in rows, so that many tiny files are shared out too. */
    private static final int SPLIT_WEIGHT = 1 << 10;
    /** Less than this is finished by its owner before another reader could find its place there. */
    private static final int LEAST_TO_HALVE = 1 << 14;

    /** A row of a split, counted from the split's start. */
    record Place(Split.FileRows split, long offset) {}

    private final List<Split.FileRows> splits;
    /** Where each split starts, and after them where the last one ends. */
    private final long[] starts;

    private final List<Share> shares = new ArrayList<>();
    private boolean started;

    WorkShares(List<Split.FileRows> splits) {
        this.splits = List.copyOf(splits);
        this.starts = new long[splits.size() + 1];
        for (int i = 0; i < splits.size(); i++) {
            starts[i + 1] = starts[i] + this.splits.get(i).rowCount() + SPLIT_WEIGHT;
        }
    }

    int usefulReaders() {
        return Math.clamp(starts[splits.size()] / LEAST_TO_HALVE, 1, Integer.MAX_VALUE);
    }

    synchronized Share newShare() {
        Share share = new Share();
        shares.add(share);
        return share;
    }

    /** One reader's stretch. */
    final class Share {
        private long next;
        private long end;

        /** Moves on by {@code rows} from the place that it last returned, to a new stretch if need be; null if there is none. */
        @Nullable
        Place advance(long rows) {
            synchronized (WorkShares.this) {
                next += rows;
                while (next < end || refill()) {
                    int found = Arrays.binarySearch(starts, next);
                    int index = found < 0 ? ~found - 1 : found;
                    if (next - starts[index] < splits.get(index).rowCount()) {
                        return new Place(splits.get(index), next - starts[index]);
                    }
                    next = starts[index + 1];
                }
                return null;
            }
        }

        private boolean refill() {
            if (!started) {
                started = true;
                end = starts[splits.size()];
                return end > 0;
            }
            Share longest = Collections.max(shares, Comparator.comparingLong(Share::left));
            if (longest.left() < LEAST_TO_HALVE) {
                return false;
            }
            end = longest.end;
            next = end - longest.left() / 2;
            longest.end = next;
            return true;
        }

        private long left() {
            return end - next;
        }
    }
}
