package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.storage.table.Table;
import java.util.List;

/** All rows of a table. {@code ordinals} has the position in the table's schema of each output column. */
public record Scan(Table table, List<ColumnRef> output, List<Integer> ordinals) implements Plan {
    @Override
    public List<Plan> inputs() {
        return List.of();
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return this;
    }
}
