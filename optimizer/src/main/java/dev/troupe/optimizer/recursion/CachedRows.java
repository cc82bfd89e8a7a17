package dev.troupe.optimizer.recursion;

import dev.troupe.optimizer.plan.Query;
import dev.troupe.types.StructType;
import java.util.List;

/**
 * The rows of a query that the session caches. It puts the table that has them in place of this one.
 *
 * @param sources each {@link Table} that the query reads, and the relation of each view of the catalog
 */
public record CachedRows(long tag, Query query, List<Object> sources) implements PendingTable {
    @Override
    public String name() {
        return "cached rows";
    }

    @Override
    public StructType schema() {
        return query.schema();
    }
}
