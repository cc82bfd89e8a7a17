package dev.troupe.optimizer.normalize.rule;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.optimizer.normalize.rewrite.Context;
import dev.troupe.optimizer.normalize.rewrite.Rule;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Union;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes one union of nested ones.
 * <pre>Union(Union(a, b), c)  →  Union(a, b, c)</pre>
 */
public final class FlattenUnions implements Rule {
    @Override
    public Plan apply(Plan plan, Context context) {
        if (!(plan instanceof Union union) || union.branches().stream().noneMatch(Union.class::isInstance)) {
            return plan;
        }
        List<Plan> branches = new ArrayList<>();
        List<List<ColumnRef>> sources = new ArrayList<>();
        for (int i = 0; i < union.branches().size(); i++) {
            List<ColumnRef> columns = union.sources().get(i);
            if (union.branches().get(i) instanceof Union nested) {
                List<Integer> positions =
                        columns.stream().map(nested.output()::indexOf).toList();
                branches.addAll(nested.branches());
                nested.sources()
                        .forEach(row ->
                                sources.add(positions.stream().map(row::get).toList()));
            } else {
                branches.add(union.branches().get(i));
                sources.add(columns);
            }
        }
        return new Union(List.copyOf(branches), union.output(), List.copyOf(sources));
    }
}
