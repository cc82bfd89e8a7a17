package dev.troupe.optimizer.physical;

import dev.troupe.storage.table.Split;
import dev.troupe.types.StructType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A query, ready to run.
 *
 * @param stages each after those that it reads. The last is routed to the {@link Routing.Client}, and the output of
 *     its root is the fields of {@code schema}, in order
 * @param splits what each {@link Operator.TableScan} reads, by the id of its node
 * @param deals how those are shared among the tasks, where it is not in {@link Deal.Runs}
 * @param rewrites the names of those that shaped it
 */
public record StagedPlan(
        List<Stage> stages,
        Map<Integer, List<Split>> splits,
        Map<Integer, Deal> deals,
        StructType schema,
        Remarks remarks,
        List<String> rewrites) {
    /** A plan over tables without a layout. */
    public StagedPlan(List<Stage> stages, Map<Integer, List<Split>> splits, StructType schema) {
        this(stages, splits, Map.of(), schema, new Remarks(Map.of(), List.of()), List.of());
    }

    /**
     * What {@code EXPLAIN} says of the choices behind the plan.
     *
     * @param joins why a join has no strategy that moves less, by the id of its node
     * @param ignoredHints each with the reason
     */
    public record Remarks(Map<Integer, String> joins, List<String> ignoredHints) {}

    public Deal deal(int scan) {
        return deals.getOrDefault(scan, new Deal.Runs());
    }

    public Stage stage(int id) {
        return stages.stream().filter(stage -> stage.id() == id).findFirst().orElseThrow();
    }

    public StagedPlan withStages(List<Stage> others) {
        return new StagedPlan(List.copyOf(others), splits, deals, schema, remarks, rewrites);
    }

    /** With one more remark on a join. */
    public StagedPlan remarking(int join, String remark) {
        Map<Integer, String> joins = new HashMap<>(remarks.joins());
        joins.merge(join, remark, (earlier, later) -> earlier + "; " + later);
        return new StagedPlan(
                stages, splits, deals, schema, new Remarks(Map.copyOf(joins), remarks.ignoredHints()), rewrites);
    }

    public StagedPlan shapedBy(List<String> names) {
        return new StagedPlan(stages, splits, deals, schema, remarks, names);
    }
}
