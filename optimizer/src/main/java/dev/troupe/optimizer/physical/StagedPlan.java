package dev.troupe.optimizer.physical;

import dev.troupe.storage.table.Split;
import dev.troupe.types.StructType;
import java.util.List;
import java.util.Map;

/**
 * A query, ready to run.
 *
 * @param stages each after those that it reads. The last is routed to the {@link Routing.Client}, and the output of
 *     its root is the fields of {@code schema}, in order
 * @param splits what each {@link Operator.TableScan} reads, by the id of its node. A task gets a share of them
 * @param rewrites the names of those that shaped it
 */
public record StagedPlan(
        List<Stage> stages, Map<Integer, List<Split>> splits, StructType schema, List<String> rewrites) {
    public StagedPlan(List<Stage> stages, Map<Integer, List<Split>> splits, StructType schema) {
        this(stages, splits, schema, List.of());
    }

    public StagedPlan shapedBy(List<String> names) {
        return new StagedPlan(stages, splits, schema, names);
    }
}
