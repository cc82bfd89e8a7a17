package dev.troupe.runtime;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Shares a node's compute threads equally among the queries that have work for them, however many tasks each has. Work
 * comes in slices of a few milliseconds, and the next goes to the query that has had least. Thread-safe.
 */
final class Cores {
    /** For this much work a new query goes first, so that a short one does not wait. It pays that back if it goes on. */
    private static final long HEAD_START_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    /** How far a query is counted as behind or ahead of its due. One that is that far behind goes even before new ones. */
    private static final long LEEWAY_NANOS = 2 * HEAD_START_NANOS;

    /** A query, for as long as it has work that waits or runs. */
    private static final class Share {
        final long query;
        final Deque<Runnable> waiting = new ArrayDeque<>();
        final long startNanos;
        int unfinished;
        long usedNanos;

        Share(long query, long dueNanos) {
            this.query = query;
            startNanos = dueNanos;
            usedNanos = dueNanos;
        }

        long rank() {
            return usedNanos - startNanos < HEAD_START_NANOS ? usedNanos - HEAD_START_NANOS : usedNanos;
        }
    }

    private record Turn(Share share, Runnable work) {}

    private final Executor threads;
    private final LongSupplier clock;
    private final Map<Long, Share> shares = new LinkedHashMap<>();

    /** What a query would have used by now if it had always had work, and an equal share. */
    private long dueNanos;

    /** {@code clock} tells the time in nanoseconds. */
    Cores(Executor threads, LongSupplier clock) {
        this.threads = threads;
        this.clock = clock;
    }

    /** Runs work on the account of one query, in the order of its arrival. */
    Executor of(long query) {
        return work -> {
            enqueue(query, work);
            threads.execute(this::runNext);
        };
    }

    private synchronized void enqueue(long query, Runnable work) {
        Share share = shares.computeIfAbsent(query, _ -> new Share(query, dueNanos));
        share.waiting.add(work);
        share.unfinished++;
    }

    private void runNext() {
        Turn turn = next();
        long start = clock.getAsLong();
        try {
            turn.work().run();
        } finally {
            charge(turn.share(), clock.getAsLong() - start);
        }
    }

    private synchronized Turn next() {
        Share least = null;
        for (Share share : shares.values()) {
            if (!share.waiting.isEmpty() && (least == null || share.rank() < least.rank())) {
                least = share;
            }
        }
        return new Turn(Objects.requireNonNull(least), least.waiting.remove());
    }

    private synchronized void charge(Share share, long nanos) {
        dueNanos += nanos / shares.size();
        share.usedNanos = Math.clamp(share.usedNanos + nanos, dueNanos - LEEWAY_NANOS, dueNanos + LEEWAY_NANOS);
        if (--share.unfinished == 0) {
            shares.remove(share.query);
        }
    }
}
