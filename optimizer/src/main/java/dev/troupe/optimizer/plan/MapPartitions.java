package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.UserCall;
import java.util.List;

/**
 * What a user's function makes of each partition: any number of values, which are the one column.
 *
 * @param partition rows that are equal in it are a partition
 * @param place orders the rows of a partition
 * @param call its arguments are what the function sees of each row
 */
public record MapPartitions(Plan input, ColumnRef partition, ColumnRef place, UserCall call, ColumnRef result)
        implements Plan {
    @Override
    public List<ColumnRef> output() {
        return List.of(result);
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new MapPartitions(inputs.getFirst(), partition, place, call, result);
    }
}
