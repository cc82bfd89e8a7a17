package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.ColumnRef;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Gathers shared plans at the top, where every reader sees them and they split no graph of joins. */
public final class Shares {
    private final List<UnaryOperator<Plan>> wrappers = new ArrayList<>();

    /** The producer may read the shares added before it. */
    public void add(int id, Plan producer, List<ColumnRef> columns) {
        wrappers.add(body -> new Share(id, producer, columns, body));
    }

    public Plan around(Plan body) {
        Plan plan = body;
        for (UnaryOperator<Plan> wrapper : wrappers.reversed()) {
            plan = wrapper.apply(plan);
        }
        return plan;
    }
}
