package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.ColumnRef;
import java.util.List;

/**
 * How rows are dealt into partitions. Each task is one partition, and when it writes, each of its files is.
 *
 * @param rebalances whether the rows are dealt anew, to even out the partitions
 * @param keys rows that are equal in these share a partition
 * @param most the most partitions that there may be
 */
public record Arrangement(boolean rebalances, List<ColumnRef> keys, int most) {
    public static final Arrangement ONE = new Arrangement(false, List.of(), 1);

    /** Rows stay where they are. */
    public static final Arrangement KEPT = new Arrangement(false, List.of(), Integer.MAX_VALUE);

    public Arrangement withKeys(List<ColumnRef> others) {
        return new Arrangement(rebalances, others, most);
    }
}
