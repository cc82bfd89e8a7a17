package dev.troupe.akka;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Keeps the calls of a session, which wait, off the application's dispatchers. */
final class Blocking {
    private Blocking() {}

    static <T> CompletableFuture<T> call(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, Thread::startVirtualThread);
    }
}
