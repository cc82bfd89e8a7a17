package dev.troupe.optimizer.recursion;

import dev.troupe.Origin;
import dev.troupe.optimizer.plan.Query;
import dev.troupe.types.StructType;

/**
 * The rows of {@code anchor}, and then those of {@code step} over the rows last added, until it adds none.
 *
 * @param distinct whether a row that has been seen is left out
 * @param levels the most levels that may have rows; the anchor is the first
 */
public record Recursion(LastLevel self, Query anchor, Query step, boolean distinct, int levels, Origin origin)
        implements PendingTable {
    @Override
    public String name() {
        return self.name();
    }

    @Override
    public StructType schema() {
        return self.schema();
    }
}
