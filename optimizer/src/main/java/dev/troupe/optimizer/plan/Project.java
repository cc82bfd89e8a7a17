package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.ColumnRef;
import java.util.List;

/** Computes columns from each row, and returns only those. */
public record Project(Plan input, List<Assignment> assignments) implements Plan {
    @Override
    public List<ColumnRef> output() {
        return assignments.stream().map(Assignment::column).toList();
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Project(inputs.getFirst(), assignments);
    }
}
