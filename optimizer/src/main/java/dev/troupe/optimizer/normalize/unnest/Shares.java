package dev.troupe.optimizer.normalize.unnest;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Share;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Gathers shared plans at the top, where every reader sees them and they split no graph of joins. */
final class Shares {
    private final List<UnaryOperator<Plan>> wrappers = new ArrayList<>();

    /** The producer may read the shares added before it. */
    void add(int id, Plan producer, List<ColumnRef> columns) {
        wrappers.add(body -> new Share(id, producer, columns, body));
    }

    Plan around(Plan body) {
        Plan plan = body;
        for (UnaryOperator<Plan> wrapper : wrappers.reversed()) {
            plan = wrapper.apply(plan);
        }
        return plan;
    }
}
