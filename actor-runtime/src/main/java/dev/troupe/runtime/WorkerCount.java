package dev.troupe.runtime;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The workers that a node sees, for threads outside its actors. */
final class WorkerCount {
    private List<Peer> peers = List.of();

    synchronized int get() {
        return peers.size();
    }

    synchronized List<Peer> peers() {
        return peers;
    }

    synchronized void set(List<Peer> workers) {
        peers = workers;
        notifyAll();
    }

    /** Waits until there are at least {@code wanted}, and fails if that takes longer than {@code timeout}. */
    synchronized void await(int wanted, Duration timeout) {
        long start = System.nanoTime();
        try {
            while (get() < wanted && System.nanoTime() - start < timeout.toNanos()) {
                TimeUnit.NANOSECONDS.timedWait(this, timeout.toNanos() - (System.nanoTime() - start));
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        if (get() < wanted) {
            throw new TroupeException(
                    ErrorCode.WORKER_UNAVAILABLE,
                    "Only %d of %d workers came up within %d seconds.".formatted(get(), wanted, timeout.toSeconds()));
        }
    }
}
