package dev.troupe.benchmarks.peer;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What came of a {@link Job}.
 *
 * @param queries by name
 * @param peakBytes the most memory that the engine's process had resident, or 0 if the system does not tell
 */
public record Outcome(Map<String, Runs> queries, long peakBytes) implements Serializable {
    /** A query's time in each round, and each different answer that it gave. */
    public record Runs(List<Long> nanos, List<List<List<@Nullable Object>>> answers) implements Serializable {}

    public Runs of(String query) {
        return Objects.requireNonNull(queries.get(query));
    }
}
