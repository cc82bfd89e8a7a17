package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.ColumnRef;
import java.util.List;

/**
 * Deals the rows into partitions, and orders those of each. {@code ORDER BY} has one partition, and a repartitioning has
 * no keys. One partition will always do in place of several.
 */
public record Sort(Plan input, List<SortKey> keys, Arrangement arrangement) implements Plan {
    /** Orders all rows. */
    public Sort(Plan input, List<SortKey> keys) {
        this(input, keys, Arrangement.ONE);
    }

    @Override
    public List<ColumnRef> output() {
        return input.output();
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Sort(inputs.getFirst(), keys, arrangement);
    }
}
