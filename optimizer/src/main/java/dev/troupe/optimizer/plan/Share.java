package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.ColumnRef;
import java.util.List;

/** Computes {@code columns} of {@code producer} once, for the {@link SharedRead}s of this id in {@code body}. */
public record Share(int id, Plan producer, List<ColumnRef> columns, Plan body) implements Plan {
    @Override
    public List<ColumnRef> output() {
        return body.output();
    }

    @Override
    public List<Plan> inputs() {
        return List.of(producer, body);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Share(id, inputs.get(0), columns, inputs.get(1));
    }
}
