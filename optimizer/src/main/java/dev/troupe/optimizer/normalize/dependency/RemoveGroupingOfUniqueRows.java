package dev.troupe.optimizer.normalize.dependency;

import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.Case;
import dev.troupe.columnar.expression.Cast;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.IsNull;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.optimizer.normalize.rewrite.Context;
import dev.troupe.optimizer.normalize.rewrite.Rule;
import dev.troupe.optimizer.plan.Aggregate;
import dev.troupe.optimizer.plan.Aggregation;
import dev.troupe.optimizer.plan.Assignment;
import dev.troupe.optimizer.plan.Dependencies;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Project;
import dev.troupe.types.Primitive;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Computes aggregates row by row where each group has one row.
 * <pre>Aggregate([n := count(*), m := max(score)] by [id], customers)  →  Project([id, n := 1, m := score], customers)</pre>
 */
public final class RemoveGroupingOfUniqueRows implements Rule {
    private static final Literal ZERO = new Literal(0L, Primitive.BIGINT);
    private static final Literal ONE = new Literal(1L, Primitive.BIGINT);

    @Override
    public Plan apply(Plan plan, Context context) {
        if (!(plan instanceof Aggregate(Plan input, List<ColumnRef> keys, List<Aggregation> aggregations))
                || keys.isEmpty()
                || aggregations.isEmpty()
                || !context.properties().isUnique(input, ColumnSet.of(keys))) {
            return plan;
        }
        List<Assignment> values = new ArrayList<>();
        for (Aggregation aggregation : aggregations) {
            ofOneRow(aggregation.call()).ifPresent(value -> values.add(new Assignment(aggregation.column(), value)));
        }
        return values.size() == aggregations.size() ? Project.extend(input, values) : plan;
    }

    private static Optional<Expression> ofOneRow(AggregateCall call) {
        if (!call.filter().equals(Literal.TRUE) || call.arguments().size() > 1) {
            return Optional.empty();
        }
        Optional<Expression> argument = call.arguments().stream().findFirst();
        return switch (call.function()) {
            case "count" ->
                Optional.of(argument.<Expression>map(
                                value -> new Case(List.of(new Case.When(new IsNull(value), ZERO)), ONE))
                        .orElse(ONE));
            case "min", "max" -> argument;
            case "sum" ->
                argument.filter(value -> Dependencies.hasOneForm(value.type()))
                        .map(value -> new Cast(value, call.type(), false, ZoneOffset.UTC, call.origin()));
            default -> Optional.empty();
        };
    }
}
