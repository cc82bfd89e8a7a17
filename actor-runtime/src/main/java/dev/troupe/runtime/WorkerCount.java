package dev.troupe.runtime;

import akka.actor.Address;
import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.cluster.Membership;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The workers that a node sees, for threads outside its actors. */
final class WorkerCount {
    private List<Peer> peers = List.of();
    private List<Address> strangers = List.of();

    synchronized int get() {
        return peers.size();
    }

    synchronized List<Peer> peers() {
        return peers;
    }

    /** {@code strangers} are as in a {@link Membership.View}. */
    synchronized void set(List<Peer> workers, List<Address> strangers) {
        peers = workers;
        this.strangers = strangers;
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
            throw shortage(
                    "Only %d of %d workers came up within %d seconds.".formatted(get(), wanted, timeout.toSeconds()));
        }
    }

    /** The failure for too few workers, with the likely cause if there is one. */
    synchronized TroupeException shortage(String problem) {
        return new TroupeException(
                ErrorCode.WORKER_UNAVAILABLE,
                strangers.isEmpty() ? problem : problem + " " + Membership.explain(strangers));
    }
}
