package dev.troupe.runtime;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** How many workers a node sees, for threads outside its actors. */
final class WorkerCount {
    private int count;

    synchronized int get() {
        return count;
    }

    synchronized void set(int workers) {
        count = workers;
        notifyAll();
    }

    /** Waits until there are at least {@code wanted}, and fails if that takes longer than {@code timeout}. */
    synchronized void await(int wanted, Duration timeout) {
        long start = System.nanoTime();
        try {
            while (count < wanted && System.nanoTime() - start < timeout.toNanos()) {
                TimeUnit.NANOSECONDS.timedWait(this, timeout.toNanos() - (System.nanoTime() - start));
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        if (count < wanted) {
            throw new TroupeException(
                    ErrorCode.WORKER_UNAVAILABLE,
                    "Only %d of %d workers came up within %d seconds.".formatted(count, wanted, timeout.toSeconds()));
        }
    }
}
