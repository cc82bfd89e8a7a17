package dev.troupe.benchmarks.peer;

import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * What an engine is to run: {@code setup} once, and then all {@code queries} in turn, {@code rounds} times.
 *
 * @param url a JDBC URL, or {@link #SPARK}
 */
public record Job(
        String url, Map<String, String> properties, List<String> setup, Map<String, String> queries, int rounds)
        implements Serializable {
    public static final String SPARK = "spark";

    /** For an engine with {@link Programs}, the property that names an empty folder for its tables. */
    public static final String SCRATCH = "scratch";
}
