package dev.troupe.runtime.gateway;

import java.net.Socket;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * The open connections of a gateway. Each is a stranger until it has shown the token. Strangers have places of their own and
 * little time in all, so that neither silence nor a trickle of bytes keeps a client out. Thread-safe.
 */
final class Visitors implements AutoCloseable {
    private final int places;
    private final Duration patience;

    /** The oldest first, each with the countdown that closes it unless it is completed in time. */
    private final SequencedMap<Socket, CompletableFuture<Boolean>> strangers = new LinkedHashMap<>();

    private final Set<Socket> admitted = new HashSet<>();

    /** There are so many {@code places} for strangers, and as many again for those admitted. */
    Visitors(int places, Duration patience) {
        this.places = places;
        this.patience = patience;
    }

    /** Takes in a stranger, if need be in place of the one that has had the most time. */
    synchronized void arrive(Socket socket) {
        if (strangers.size() == places) {
            dismiss(strangers.firstEntry().getKey());
        }
        CompletableFuture<Boolean> timeIsUp = new CompletableFuture<>();
        strangers.put(socket, timeIsUp);
        var _ = timeIsUp.completeOnTimeout(true, patience.toNanos(), TimeUnit.NANOSECONDS)
                .thenAccept(late -> {
                    if (late) {
                        dismissIfStranger(socket);
                    }
                });
    }

    /** Lets one who has shown the token stay, if there is a place. Returns whether it has one now. */
    synchronized boolean admit(Socket socket) {
        if (admitted.size() < places && endCountdown(socket)) {
            admitted.add(socket);
        }
        return admitted.contains(socket);
    }

    /** Closes a connection and frees its place. */
    synchronized void dismiss(Socket socket) {
        endCountdown(socket);
        admitted.remove(socket);
        Connection.close(socket);
    }

    @Override
    public synchronized void close() {
        Stream.concat(strangers.keySet().stream(), admitted.stream()).toList().forEach(this::dismiss);
    }

    private synchronized void dismissIfStranger(Socket socket) {
        if (strangers.containsKey(socket)) {
            dismiss(socket);
        }
    }

    /** Returns whether it was a stranger. */
    private boolean endCountdown(Socket socket) {
        CompletableFuture<Boolean> timeIsUp = strangers.remove(socket);
        if (timeIsUp != null) {
            timeIsUp.complete(false);
        }
        return timeIsUp != null;
    }
}
