package dev.troupe.optimizer.physical;

import dev.troupe.columnar.expression.ColumnRef;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * An operator with its inputs.
 *
 * @param id unique in the query
 * @param output the columns of its batches, in order: any of those that the operator has to offer, perhaps some twice
 * @param estimatedRows over all tasks
 * @param cost of this node and all that feeds it, in the optimizer's nanoseconds; 0 if it was not priced
 */
public record PlanNode(
        int id, Operator operator, List<PlanNode> inputs, List<ColumnRef> output, double estimatedRows, double cost) {
    public PlanNode(int id, Operator operator, List<PlanNode> inputs, List<ColumnRef> output, double estimatedRows) {
        this(id, operator, inputs, output, estimatedRows, 0);
    }
    /** This node and all below it in its stage, parents first. */
    public Stream<PlanNode> nodes() {
        List<PlanNode> nodes = new ArrayList<>();
        addTo(nodes);
        return nodes.stream();
    }

    private void addTo(List<PlanNode> nodes) {
        nodes.add(this);
        for (PlanNode input : inputs) {
            input.addTo(nodes);
        }
    }
}
