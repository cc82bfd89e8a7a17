package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.ColumnRef;
import java.util.List;
import java.util.stream.Stream;

/** One row for each group of equal {@code keys}, which are columns of the input. With no keys, exactly one row. */
public record Aggregate(Plan input, List<ColumnRef> keys, List<Aggregation> aggregations) implements Plan {
    @Override
    public List<ColumnRef> output() {
        return Stream.concat(keys.stream(), aggregations.stream().map(Aggregation::column))
                .toList();
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Aggregate(inputs.getFirst(), keys, aggregations);
    }
}
