package dev.troupe.runtime.history;

import dev.troupe.runtime.profile.MeasuredResult;
import dev.troupe.spi.Result;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** The running statements of a node, the last {@value #KEPT} that ended, and totals over all. Thread-safe. */
public final class QueryHistory {
    public static final int KEPT = 200;

    /** Of the statements that have ended in one way. */
    public record Totals(long count, Duration time, long rows) {
        static final Totals NONE = new Totals(0, Duration.ZERO, 0);

        Totals plus(WatchedQuery query) {
            return new Totals(count + 1, time.plus(query.elapsed()), rows + query.rows());
        }
    }

    private final Map<Long, WatchedQuery> running = new LinkedHashMap<>();
    private final Deque<WatchedQuery> ended = new ArrayDeque<>();
    private final Map<WatchedQuery.State, Totals> totals = new EnumMap<>(WatchedQuery.State.class);
    private final AtomicLong ids = new AtomicLong();

    /** The same rows. Reading them tells the history how the statement ends. */
    public Result watch(String text, MeasuredResult result) {
        WatchedQuery query = new WatchedQuery(ids.incrementAndGet(), text, result, this::ended);
        synchronized (this) {
            running.put(query.id(), query);
        }
        return query.reader(result);
    }

    /** The newest first. */
    public synchronized List<WatchedQuery> running() {
        return List.copyOf(running.values()).reversed();
    }

    /** The last to end first. */
    public synchronized List<WatchedQuery> ended() {
        return List.copyOf(ended);
    }

    public synchronized Optional<WatchedQuery> find(long id) {
        return Stream.concat(running.values().stream(), ended.stream())
                .filter(query -> query.id() == id)
                .findFirst();
    }

    public synchronized Totals totals(WatchedQuery.State state) {
        return totals.getOrDefault(state, Totals.NONE);
    }

    private synchronized void ended(WatchedQuery query) {
        running.remove(query.id());
        ended.addFirst(query);
        if (ended.size() > KEPT) {
            ended.removeLast();
        }
        totals.put(query.state(), totals(query.state()).plus(query));
    }
}
