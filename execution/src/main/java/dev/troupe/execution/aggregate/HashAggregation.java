package dev.troupe.execution.aggregate;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.execution.pipeline.Breaker;
import dev.troupe.optimizer.physical.Operator;
import java.util.List;

/** Aggregates its input. The result has the keys, then for each aggregation its states or its column, by phase. */
public final class HashAggregation {
    private HashAggregation() {}

    /**
     * Starts an aggregation.
     *
     * @param input the columns of the batches to come, in order
     * @param memory the operator's own account, which it closes
     */
    public static Breaker open(
            Operator.HashAggregate operator, List<ColumnRef> input, int batchRows, Reservation memory) {
        throw new UnsupportedOperationException();
    }
}
