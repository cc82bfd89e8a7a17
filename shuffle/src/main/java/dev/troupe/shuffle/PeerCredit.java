package dev.troupe.shuffle;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Bounds the bytes that a node has asked of one peer and not received. Requests take turns in order of arrival. */
final class PeerCredit<T> {
    private final Set<T> waiting = new LinkedHashSet<>();
    private final Set<T> granted = new HashSet<>();
    private final long requestsAtOnce;

    /** One request is always allowed, whatever its size. */
    PeerCredit(long creditBytes, int requestBytes) {
        requestsAtOnce = Math.max(1, creditBytes / requestBytes);
    }

    /** Puts a request in line, unless it is there or has credit. */
    void ask(T request) {
        if (!granted.contains(request)) {
            waiting.add(request);
        }
    }

    /** Takes back the credit of a request that has been answered or dropped, or its place in line. */
    void release(T request) {
        waiting.remove(request);
        granted.remove(request);
    }

    /** Gives the free credit to the requests whose turn it is, and returns them. */
    List<T> grant() {
        List<T> turn = waiting.stream().limit(requestsAtOnce - granted.size()).toList();
        turn.forEach(waiting::remove);
        granted.addAll(turn);
        return turn;
    }

    boolean isIdle() {
        return waiting.isEmpty() && granted.isEmpty();
    }
}
