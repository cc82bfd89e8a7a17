package dev.troupe.execution.filter;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Where a task's joins, and other stages, leave filters for its scans. Only jobs that follow one another use it, so it has no lock. */
public final class FilterBoard {
    private final Map<Integer, Long> audiences = new HashMap<>();
    private final Map<Integer, DynamicFilter> published = new HashMap<>();

    /** Notes that a scan of so many rows would use a filter. */
    public void subscribe(int filterId, long rows) {
        audiences.merge(filterId, rows, (first, second) -> Math.max(first, second));
    }

    /** The size of the largest scan that would use a filter: 0 if there is no point in building it. */
    public long audience(int filterId) {
        return audiences.getOrDefault(filterId, 0L);
    }

    public void publish(int filterId, DynamicFilter filter) {
        published.put(filterId, filter);
    }

    /** Lets go of a filter whose memory is about to be given back. */
    public void withdraw(int filterId) {
        published.remove(filterId);
    }

    public Optional<DynamicFilter> find(int filterId) {
        return Optional.ofNullable(published.get(filterId));
    }
}
