package dev.troupe.storage.table;

import dev.troupe.columnar.expression.Literal;
import java.util.List;

/**
 * A file, and its place in a table.
 *
 * @param rowCount {@link #UNKNOWN_ROWS} unless its writer said
 * @param partition its value of each of the {@link FileSpec#partitionColumns}
 * @param bucket or {@link Split#NO_BUCKET}
 */
public record DataFile(FileIdentity identity, long rowCount, List<Literal> partition, int bucket) {
    public static final long UNKNOWN_ROWS = -1;
}
