package dev.troupe.optimizer.normalize.dependency;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.optimizer.normalize.rewrite.Context;
import dev.troupe.optimizer.normalize.rewrite.Rule;
import dev.troupe.optimizer.plan.Arrangement;
import dev.troupe.optimizer.plan.Filter;
import dev.troupe.optimizer.plan.Limit;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Project;
import dev.troupe.optimizer.plan.Sort;
import dev.troupe.optimizer.plan.SortKey;
import dev.troupe.optimizer.plan.TopN;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Removes a sort of rows that have that order already.
 * <pre>Sort([year(day)], TopN(n, [day, id], a))  →  TopN(n, [day, id], a)</pre>
 */
public final class RemoveSortOfOrderedRows implements Rule {
    @Override
    public Plan apply(Plan plan, Context context) {
        return plan instanceof Sort sort
                        && sort.arrangement().equals(Arrangement.ONE)
                        && isOrdered(sort.input(), sort.keys())
                ? sort.input()
                : plan;
    }

    private static boolean isOrdered(Plan plan, List<SortKey> keys) {
        return switch (plan) {
            case TopN top ->
                top.partitionBy().isEmpty()
                        && top.keys().size() >= keys.size()
                        && top.keys().subList(0, keys.size()).equals(keys);
            case Filter _, Limit _ -> isOrdered(plan.inputs().getFirst(), keys);
            case Project project ->
                below(project, keys)
                        .filter(sources -> isOrdered(project.input(), sources))
                        .isPresent();
            default -> false;
        };
    }

    /** A function may make different values equal, so that only the last key can be one. */
    private static Optional<List<SortKey>> below(Project project, List<SortKey> keys) {
        Map<ColumnRef, Expression> definitions = project.definitions();
        List<SortKey> sources = new ArrayList<>();
        for (SortKey key : keys) {
            Expression value = key.column().substitute(definitions);
            Optional<ColumnRef> source = Monotony.orderedBy(value);
            if (source.isEmpty() || !(value instanceof ColumnRef || sources.size() == keys.size() - 1)) {
                return Optional.empty();
            }
            sources.add(new SortKey(source.get(), key.ascending(), key.nullsFirst()));
        }
        return Optional.of(sources);
    }
}
