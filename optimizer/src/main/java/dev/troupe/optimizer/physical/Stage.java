package dev.troupe.optimizer.physical;

import java.util.List;
import java.util.stream.Stream;

/**
 * The operators between exchanges. A stage runs as one task on each worker, or if {@code single} as one task in all.
 *
 * @param routing who reads the output of {@code root}
 */
public record Stage(int id, PlanNode root, boolean single, Routing routing) {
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
