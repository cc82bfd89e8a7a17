package dev.troupe.execution.sort;

import dev.troupe.execution.pipeline.Job;
import dev.troupe.execution.pipeline.Route;
import org.jspecify.annotations.Nullable;

/** A use of sorted rows that needs each partition whole. One that goes on into the next stretch is collected until it ends. */
public abstract class PartitionUse implements Sorting.Use {
    /** A partition that several stretches have parts of. */
    public interface Collected {
        /** Appends the positions from {@code from} up to {@code to}. */
        void append(SortedRows sorted, int from, int to);

        /** Sends its results, and frees it. */
        Job send(Route route);
    }

    /** The partition that the last stretch ended in. */
    private @Nullable Collected open;

    @Override
    public final Job send(Stretch stretch, Route route) {
        SortedRows sorted = stretch.sorted();
        int from = sorted.nextPartition(stretch.from(), stretch.to());
        int to = stretch.last() || from == stretch.to() ? stretch.to() : sorted.partitionStart(stretch.to() - 1);
        Job earlier = Job.nothing();
        if (open != null) {
            open.append(sorted, stretch.from(), from);
            if (stretch.last() || from < stretch.to()) {
                earlier = open.send(route);
                open = null;
            }
        }
        if (to < stretch.to()) {
            open = newCollected();
            open.append(sorted, to, stretch.to());
        }
        return earlier.then(() -> from == to ? Job.nothing() : sendWhole(sorted, from, to, route));
    }

    protected abstract Collected newCollected();

    /** Sends the results of the partitions from the position {@code from} up to {@code to}. */
    protected abstract Job sendWhole(SortedRows sorted, int from, int to, Route route);
}
