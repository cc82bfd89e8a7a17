package dev.troupe.optimizer.normalize.dependency;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.optimizer.normalize.rewrite.Context;
import dev.troupe.optimizer.normalize.rewrite.Rule;
import dev.troupe.optimizer.plan.Arrangement;
import dev.troupe.optimizer.plan.Dependencies;
import dev.troupe.optimizer.plan.Limit;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.PlanProperties;
import dev.troupe.optimizer.plan.Plans;
import dev.troupe.optimizer.plan.Project;
import dev.troupe.optimizer.plan.Sort;
import dev.troupe.optimizer.plan.SortKey;
import dev.troupe.optimizer.plan.TopN;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Sorts without the keys that decide nothing: those that the earlier keys determine, and those that the next one orders.
 * <pre>
 * Sort([id, name], customers)   →  Sort([id], customers)
 * Sort([year(day), day], a)     →  Sort([day], a)
 * Sort([x], Filter(x = 1, a))   →  Filter(x = 1, a)
 * </pre>
 */
public final class RemoveDependentSortKeys implements Rule {
    @Override
    public Plan apply(Plan plan, Context context) {
        if (plan instanceof Sort sort
                && !sort.keys().isEmpty()
                && sort.arrangement().equals(Arrangement.ONE)) {
            List<SortKey> keys = deciding(sort.keys(), List.of(), sort.input(), context.properties());
            return keys.isEmpty() ? sort.input() : Plans.reuse(plan, new Sort(sort.input(), keys));
        }
        if (plan instanceof TopN top) {
            List<SortKey> keys = deciding(top.keys(), top.partitionBy(), top.input(), context.properties());
            return keys.isEmpty() && top.partitionBy().isEmpty()
                    ? new Limit(top.input(), top.count(), top.offset())
                    : Plans.reuse(plan, new TopN(top.input(), top.partitionBy(), keys, top.count(), top.offset()));
        }
        return plan;
    }

    private static List<SortKey> deciding(
            List<SortKey> keys, List<ColumnRef> partitionBy, Plan input, PlanProperties properties) {
        Dependencies dependencies = properties.dependencies(input);
        Map<ColumnRef, Expression> definitions = input instanceof Project project ? project.definitions() : Map.of();
        ColumnSet settled = dependencies.closure(ColumnSet.of(partitionBy));
        List<SortKey> kept = new ArrayList<>();
        for (SortKey key : keys) {
            if (!settled.contains(key.column())) {
                if (!kept.isEmpty() && orders(key, kept.getLast(), definitions)) {
                    kept.removeLast();
                }
                kept.add(key);
                settled = dependencies.closure(settled.union(key.column().columns()));
            }
        }
        return List.copyOf(kept);
    }

    private static boolean orders(SortKey fine, SortKey coarse, Map<ColumnRef, Expression> definitions) {
        return fine.ascending() == coarse.ascending()
                && fine.nullsFirst() == coarse.nullsFirst()
                && Monotony.orderedBy(coarse.column().substitute(definitions))
                        .filter(fine.column().substitute(definitions)::equals)
                        .isPresent();
    }
}
