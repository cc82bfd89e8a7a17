package dev.troupe.benchmarks.peer;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What came of a {@link Job}, by the name of the query. */
public record Outcome(Map<String, Runs> queries) implements Serializable {
    /** A query's time in each round, and each different answer that it gave. */
    public record Runs(List<Long> nanos, List<List<List<@Nullable Object>>> answers) implements Serializable {}

    public Runs of(String query) {
        return Objects.requireNonNull(queries.get(query));
    }
}
