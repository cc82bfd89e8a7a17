package dev.troupe.runtime;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import dev.troupe.optimizer.physical.StagedPlan;
import dev.troupe.storage.table.Split;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Bounds how many queries a node drives at a time, and how many wait for that. Small and large queries have a line
 * each, so that no small one waits for a large one. Thread-safe.
 *
 * <p>No query that has a place ever waits for one that has none. It asks only once it is planned, when the queries of
 * its planning are over, and leaves as soon as it has to wait for its reader.
 */
final class Admission {
    /** The most rows that a small query scans, and that any of its operators is expected to return. */
    private static final long SMALL_ROWS = 1_000_000;

    private static final class Line {
        final Set<Ticket> running = new HashSet<>();
        final LinkedHashSet<Ticket> waiting = new LinkedHashSet<>();
    }

    /** A query's place, or its turn for one. */
    final class Ticket {
        private final Line line;
        private final Runnable admitted;

        private Ticket(Line line, Runnable admitted) {
            this.line = line;
            this.admitted = admitted;
        }

        /** Gives it up. Doing so again does nothing. */
        void leave() {
            Admission.this.leave(this);
        }
    }

    private final int places;
    private final int mostWaiting;
    private final Line small = new Line();
    private final Line large = new Line();

    Admission(Settings settings) {
        places = settings.get(Setting.MAX_RUNNING);
        mostWaiting = settings.get(Setting.MAX_QUEUED);
    }

    /** Gets in line, or fails if too many wait. {@code admitted} is called at once or later, and must return quickly. */
    Ticket enter(StagedPlan plan, Runnable admitted) {
        Ticket ticket = new Ticket(isSmall(plan) ? small : large, admitted);
        join(ticket);
        return ticket;
    }

    /** How many queries wait for a place. */
    synchronized int waiting() {
        return small.waiting.size() + large.waiting.size();
    }

    private synchronized void join(Ticket ticket) {
        if (ticket.line.running.size() == places && waiting() >= mostWaiting) {
            throw new TroupeException(
                    ErrorCode.TOO_MANY_QUERIES,
                    "The node is busy, and %d queries already wait for it. Try again later, or raise %s."
                            .formatted(waiting(), Setting.MAX_QUEUED.key()));
        }
        ticket.line.waiting.add(ticket);
        advance(ticket.line);
    }

    private synchronized void leave(Ticket ticket) {
        ticket.line.waiting.remove(ticket);
        ticket.line.running.remove(ticket);
        advance(ticket.line);
    }

    private void advance(Line line) {
        if (line.running.size() < places && !line.waiting.isEmpty()) {
            Ticket next = line.waiting.removeFirst();
            line.running.add(next);
            next.admitted.run();
        }
    }

    private static boolean isSmall(StagedPlan plan) {
        return plan.splits().values().stream()
                                .flatMap(List::stream)
                                .mapToDouble(Split::rowCount)
                                .sum()
                        <= SMALL_ROWS
                && plan.stages().stream()
                        .flatMap(stage -> stage.root().nodes())
                        .allMatch(node -> node.estimatedRows() <= SMALL_ROWS);
    }
}
