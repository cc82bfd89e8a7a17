package dev.troupe.optimizer.advise;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on one layout for one table. Its figures hold with all other tables laid out as advised.
 *
 * @param layout as SQL
 * @param bytesByQuery what each query is expected to move between nodes
 * @param bytesSaved by all queries together, against the layouts that the tables have now
 * @param statement what to run, if the verdict is {@link Verdict#CHANGE}
 */
public record Advice(
        String table,
        String layout,
        Verdict verdict,
        List<Long> bytesByQuery,
        long bytesSaved,
        @Nullable String statement,
        String reason) {
    /** In the order in which a table's rows are listed. */
    public enum Verdict {
        /** The best layout, which the table does not have. */
        CHANGE,
        /** The best layout, which the table has. */
        KEEP,
        /** Legal, and no better. */
        ALTERNATIVE,
        /** The key would load some nodes far more than others. */
        REJECTED
    }

    public long bytesMoved() {
        return bytesByQuery.stream().mapToLong(Long::longValue).sum();
    }
}
