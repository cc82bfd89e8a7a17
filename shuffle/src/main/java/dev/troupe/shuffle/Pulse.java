package dev.troupe.shuffle;

import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;

/** A recurring event. Whoever waits takes {@link #next} first and checks afterwards, so that none is missed. */
final class Pulse {
    private final AtomicReference<CompletableFuture<Void>> next = new AtomicReference<>(new CompletableFuture<>());

    CompletableFuture<Void> next() {
        return Objects.requireNonNull(next.get());
    }

    /** Runs what waits on this thread, so the caller holds no lock. */
    void fire() {
        Objects.requireNonNull(next.getAndSet(new CompletableFuture<>())).complete(null);
    }
}
