package dev.troupe.optimizer.physical;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.types.DataType;
import java.util.List;
import java.util.stream.Stream;

/**
 * The operators between exchanges. A stage runs as one task on each worker, or if {@code single} as one task in all.
 *
 * @param routing who reads the output of {@code root}
 */
public record Stage(int id, PlanNode root, boolean single, Routing routing) {
    /** Those of its output. */
    public List<DataType> types() {
        return root.output().stream().map(ColumnRef::type).toList();
    }

    /** The ids of the stages that this one reads. */
    public List<Integer> inputs() {
        return root.nodes()
                .flatMap(node -> node.operator() instanceof Operator.ExchangeRead read
                        ? Stream.of(read.stage())
                        : Stream.empty())
                .distinct()
                .toList();
    }
}
