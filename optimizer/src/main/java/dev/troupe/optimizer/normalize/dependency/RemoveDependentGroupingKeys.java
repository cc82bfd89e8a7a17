package dev.troupe.optimizer.normalize.dependency;

import dev.troupe.Origin;
import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.optimizer.normalize.rewrite.Context;
import dev.troupe.optimizer.normalize.rewrite.Rule;
import dev.troupe.optimizer.plan.Aggregate;
import dev.troupe.optimizer.plan.Aggregation;
import dev.troupe.optimizer.plan.Dependencies;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Plans;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Groups without the keys that the others determine, and picks their one value in each group instead.
 * <pre>Aggregate(by [id, name], customers)  →  Aggregate([name := min(name)] by [id], customers)</pre>
 */
public final class RemoveDependentGroupingKeys implements Rule {
    @Override
    public Plan apply(Plan plan, Context context) {
        if (!(plan instanceof Aggregate aggregate) || aggregate.keys().size() < 2) {
            return plan;
        }
        Dependencies dependencies = context.properties().dependencies(aggregate.input());
        List<ColumnRef> kept = new ArrayList<>(aggregate.keys());
        Map<ColumnRef, ColumnRef> dropped = new LinkedHashMap<>();
        // Of keys that determine each other, the integers stay: they are the cheapest to hash.
        for (ColumnRef key : aggregate.keys().reversed().stream()
                .sorted(Comparator.comparing(column -> column.type().isIntegral()))
                .toList()) {
            // With no key at all there would be a group even for no rows.
            if (kept.size() > 1
                    && isOrdered(key.type())
                    && dependencies
                            .closure(ColumnSet.of(kept).minus(key.columns()))
                            .contains(key)) {
                kept.remove(key);
                dropped.put(key, context.ids().copy(key));
            }
        }
        if (dropped.isEmpty()) {
            return plan;
        }
        List<Aggregation> aggregations = new ArrayList<>();
        aggregate
                .aggregations()
                .forEach(each -> aggregations.add(
                        new Aggregation(each.column(), each.call().mapExpressions(read -> read.substitute(dropped)))));
        dropped.forEach((key, source) -> aggregations.add(new Aggregation(
                key, new AggregateCall("min", List.of(source), false, Literal.TRUE, key.type(), Origin.UNKNOWN))));
        return new Aggregate(Plans.rename(aggregate.input(), dropped), List.copyOf(kept), List.copyOf(aggregations));
    }

    private static boolean isOrdered(DataType type) {
        return Dependencies.hasOneForm(type) && type != Primitive.VOID;
    }
}
