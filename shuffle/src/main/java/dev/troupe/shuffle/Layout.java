package dev.troupe.shuffle;

import java.util.List;

/**
 * How an output is kept.
 *
 * @param partitions where the readers of each partition are
 * @param streaming whether it has one reader, who reads while it is written and holds the writers back. Otherwise it is
 *     read once it is complete, any number of times
 */
public record Layout(List<Audience> partitions, boolean streaming) {
    /** Readers on this node take columns by reference; only for those on other nodes are blocks encoded. */
    public record Audience(boolean local, boolean remote) {}
}
