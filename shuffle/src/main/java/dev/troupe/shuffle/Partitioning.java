package dev.troupe.shuffle;

import java.util.List;

/**
 * What picks the partition of a row, in an output that has several.
 *
 * @param keys the positions of the columns that are hashed
 * @param buckets if above 0, a row goes to the owner of its bucket among so many, as in a table
 */
public record Partitioning(List<Integer> keys, int buckets) {
    /** For an output of one partition. */
    public static final Partitioning NONE = hashed(List.of());

    public static Partitioning hashed(List<Integer> keys) {
        return new Partitioning(keys, 0);
    }

    /** The worker that reads a bucket from every table, and is sent its rows from every exchange. */
    public static int ownerOf(int bucket, int workers) {
        return bucket % workers;
    }
}
