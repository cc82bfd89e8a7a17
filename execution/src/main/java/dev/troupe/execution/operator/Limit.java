package dev.troupe.execution.operator;

import dev.troupe.execution.pipeline.Route;
import dev.troupe.execution.pipeline.Transform;
import dev.troupe.execution.rows.Slice;
import java.util.concurrent.atomic.AtomicLong;

/** Passes on a window of the rows that all threads bring, in the order in which they arrive. */
public final class Limit {
    private static final long FEW_ROWS = 1 << 14;

    private final long start;
    private final long end;
    private final AtomicLong seen = new AtomicLong();

    private Limit(long start, long end) {
        this.start = start;
        this.end = end;
    }

    /** A route that leads the {@code count} rows after the first {@code offset} into {@code route}. */
    public static Route before(Route route, long count, long offset) {
        Limit limit = new Limit(offset, end(count, offset));
        return route.afterLimit(limit::newTransform, () -> limit.seen.get() >= limit.end, limit.end <= FEW_ROWS);
    }

    /** How many rows it takes to fill a window. */
    public static long end(long count, long offset) {
        return count == 0 ? 0 : offset + Math.min(count, Long.MAX_VALUE - offset);
    }

    private Transform newTransform() {
        Slice slice = new Slice();
        return Transform.of(batch -> {
            long before = seen.getAndAdd(batch.size());
            int from = Math.clamp(start - before, 0, batch.size());
            int to = Math.clamp(end - before, from, batch.size());
            return slice.of(batch, from, to - from);
        });
    }
}
