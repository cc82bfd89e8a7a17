package dev.troupe.optimizer.normalize.rule;

import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.optimizer.normalize.rewrite.Context;
import dev.troupe.optimizer.normalize.rewrite.Rule;
import dev.troupe.optimizer.plan.Aggregate;
import dev.troupe.optimizer.plan.Aggregation;
import dev.troupe.optimizer.plan.Assignment;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Plans;
import dev.troupe.optimizer.plan.Project;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Aggregates in two levels where all calls are DISTINCT over the same arguments and rows.
 * <pre>Aggregate([count(DISTINCT x)] by [k], a)  →  Aggregate([count(x)] by [k], Aggregate(by [k, x], a))</pre>
 */
public final class SplitDistinctAggregate implements Rule {
    @Override
    public Plan apply(Plan plan, Context context) {
        if (!(plan instanceof Aggregate(Plan input, List<ColumnRef> keys, List<Aggregation> aggregations))
                || aggregations.isEmpty()) {
            return plan;
        }
        List<Expression> arguments = aggregations.getFirst().call().arguments();
        boolean oneGroup = aggregations.stream()
                .map(Aggregation::call)
                .allMatch(call -> call.distinct()
                        && call.filter().equals(Literal.TRUE)
                        && call.arguments().equals(arguments));
        if (!oneGroup || (aggregations.size() > 1 && !Plans.isDeterministic(plan))) {
            return plan;
        }
        List<ColumnRef> values = arguments.stream()
                .map(argument -> argument instanceof ColumnRef column
                        ? column
                        : context.ids().column("value", argument.type()))
                .toList();
        Plan distinct = new Aggregate(
                Project.extend(input, Assignment.zip(values, arguments)),
                Stream.concat(keys.stream(), values.stream()).distinct().toList(),
                List.of());
        return new Aggregate(
                distinct,
                keys,
                aggregations.stream()
                        .map(each -> over(each, values, Literal.TRUE))
                        .toList());
    }

    /** The same function without DISTINCT, over other arguments and rows. Literals stay, as some are parameters. */
    static Aggregation over(Aggregation aggregation, List<? extends Expression> arguments, Expression filter) {
        AggregateCall call = aggregation.call();
        List<Expression> kept = IntStream.range(0, arguments.size())
                .<Expression>mapToObj(
                        i -> call.arguments().get(i) instanceof Literal literal ? literal : arguments.get(i))
                .toList();
        return new Aggregation(aggregation.column(), call.over(kept, false, filter));
    }
}
