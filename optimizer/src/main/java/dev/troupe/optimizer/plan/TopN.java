package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.ColumnRef;
import java.util.List;

/** Of each partition in the order of {@code keys}, the {@code count} rows after the first {@code offset}. */
public record TopN(Plan input, List<ColumnRef> partitionBy, List<SortKey> keys, long count, long offset)
        implements Plan {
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
        return new TopN(inputs.getFirst(), partitionBy, keys, count, offset);
    }
}
