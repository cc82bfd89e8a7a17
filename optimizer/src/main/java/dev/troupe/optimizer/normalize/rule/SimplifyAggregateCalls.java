package dev.troupe.optimizer.normalize.rule;

import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.Case;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.optimizer.normalize.rewrite.Context;
import dev.troupe.optimizer.normalize.rewrite.Rule;
import dev.troupe.optimizer.plan.Aggregate;
import dev.troupe.optimizer.plan.Aggregation;
import dev.troupe.optimizer.plan.Nulls;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Plans;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Removes from aggregate calls what cannot change their result.
 * <pre>
 * max(DISTINCT x)               →  max(x)
 * count(id)                     →  count(*)                    where id is never NULL
 * sum(CASE WHEN c THEN x END)   →  sum(x) FILTER (WHERE c)
 * </pre>
 */
public final class SimplifyAggregateCalls implements Rule {
    private static final Set<String> BLIND_TO_DUPLICATES =
            Set.of("min", "max", "bool_and", "every", "bool_or", "any", "some");

    private static final Set<String> BLIND_TO_NULL = Set.of("min", "max", "sum", "avg", "count");

    @Override
    public Plan apply(Plan plan, Context context) {
        if (!(plan instanceof Aggregate(Plan input, List<ColumnRef> keys, List<Aggregation> aggregations))) {
            return plan;
        }
        Predicate<ColumnRef> notNull =
                column -> context.properties().notNull(input).contains(column);
        List<Aggregation> simpler = aggregations.stream()
                .map(each -> new Aggregation(each.column(), simplify(caseAsFilter(each.call()), notNull)))
                .toList();
        return Plans.reuse(plan, new Aggregate(input, keys, simpler));
    }

    private static AggregateCall caseAsFilter(AggregateCall call) {
        if (call.user() == null
                && BLIND_TO_NULL.contains(call.function())
                && !call.distinct()
                && call.arguments().size() == 1
                && call.arguments().getFirst() instanceof Case(List<Case.When> branches, Literal otherwise)
                && branches.size() == 1
                && otherwise.value() == null) {
            Case.When only = branches.getFirst();
            Expression filter = And.of(Stream.concat(And.conjuncts(call.filter()).stream(), Stream.of(only.condition()))
                    .toList());
            return call.over(List.of(only.result()), false, filter);
        }
        return call;
    }

    private static AggregateCall simplify(AggregateCall call, Predicate<ColumnRef> notNull) {
        boolean distinct = call.distinct() && !BLIND_TO_DUPLICATES.contains(call.function());
        boolean countsRows = call.function().equals("count")
                && !distinct
                && call.arguments().stream()
                        .allMatch(argument -> !argument.canFail() && Nulls.isNeverNull(argument, notNull));
        List<Expression> arguments = countsRows ? List.of() : call.arguments();
        return call.over(arguments, distinct, call.filter());
    }
}
