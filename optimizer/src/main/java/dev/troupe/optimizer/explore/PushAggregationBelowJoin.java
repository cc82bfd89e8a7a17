package dev.troupe.optimizer.explore;

import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.optimizer.memo.Alternative;
import dev.troupe.optimizer.memo.Group;
import dev.troupe.optimizer.memo.Logical;
import dev.troupe.optimizer.memo.Memo;
import dev.troupe.optimizer.memo.OperatorExpressions;
import dev.troupe.optimizer.normalize.rewrite.Expressions;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.Dependencies;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.optimizer.plan.Nulls;
import dev.troupe.optimizer.stats.Estimator;
import dev.troupe.types.DecimalType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Aggregates one input of a join first, by its grouping keys and what the join reads of it. The join repeats or drops
 * a state just as it would have each row behind it, so the states merge to the same results.
 *
 * <pre>Aggregate([sum(a.x)] by [b.g], Join(a.k = b.k, a, b))  →  FinalAggregate(by [b.g], Join(a.k = b.k, PartialAggregate([sum(x)] by [k], a), b))</pre>
 */
final class PushAggregationBelowJoin implements Rule {
    /** Rows that the join would have dropped are added up too, so the sum of any number of them must fit into a state. */
    private static final int MOST_SUMMAND_DIGITS = 28;

    /** These ignore NULL, both as an argument and as a state. */
    private static final Set<String> BLIND_TO_PADDING = Set.of("count", "sum", "avg", "min", "max");

    @Override
    public void apply(Alternative alternative, Group group, Exploration exploration) {
        Operator.HashAggregate aggregate = Phases.complete(alternative);
        if (aggregate == null) {
            return;
        }
        for (Alternative below : alternative.input().alternatives()) {
            if (below.operator() instanceof Logical.Join join && join.kind() != JoinKind.Simple.FULL) {
                push(aggregate, below, join, 0, exploration).ifPresent(group::add);
                if (join.kind() == JoinKind.Simple.INNER || join.kind() == JoinKind.Simple.LEFT) {
                    push(aggregate, below, join, 1, exploration).ifPresent(group::add);
                }
            }
        }
    }

    private static Optional<Alternative> push(
            Operator.HashAggregate aggregate, Alternative below, Logical.Join join, int side, Exploration exploration) {
        Group input = below.inputs().get(side);
        ColumnSet offered = ColumnSet.of(input.columns());
        boolean padded = side == 1 && join.kind() == JoinKind.Simple.LEFT;
        List<Operator.PhasedAggregation> pushed = new ArrayList<>();
        List<Operator.PhasedAggregation> merged = new ArrayList<>();
        for (Operator.PhasedAggregation each : aggregate.aggregations()) {
            AggregateCall call = each.call();
            if (offered.containsAll(ColumnSet.of(call.expressions()))
                    && maySeeAnyRow(call)
                    && (!padded || ignoresPadding(call))) {
                pushed.add(each);
            } else if (isOwnState(call)
                    && call.arguments().getFirst() instanceof ColumnRef column
                    && !offered.contains(column)) {
                merged.add(new Operator.PhasedAggregation(each.column(), call, List.of(column)));
            } else {
                return Optional.empty();
            }
        }
        List<Expression> read = OperatorExpressions.ofJoin(join.kind(), join.keys(), join.residual());
        List<ColumnRef> keys =
                ColumnSet.of(read).union(ColumnSet.of(aggregate.keys())).select(input.columns());
        if (keys.isEmpty()
                || !keys.stream().allMatch(key -> Dependencies.hasOneForm(key.type()))
                || !read.stream().allMatch(Expression::isDeterministic)
                || !exploration.isPromising(Estimator.groups(input.estimate(), keys) / input.rows())) {
            return Optional.empty();
        }
        Memo memo = exploration.memo();
        Phases phases = Phases.of(pushed, memo.ids());
        merged.addAll(phases.aggregations());
        Phases all = new Phases(List.copyOf(merged));
        Group joined = memo.group(
                below.withJoinInput(side, phases.partial(keys, input, memo)),
                Stream.concat(aggregate.keys().stream(), all.states().stream())
                        .distinct()
                        .toList());
        return Optional.of(all.merge(aggregate.keys(), joined));
    }

    private static boolean maySeeAnyRow(AggregateCall call) {
        return call.expressions().stream().allMatch(Expressions::isSafe)
                && call.arguments().stream()
                        .noneMatch(argument -> argument.type() instanceof DecimalType decimal
                                && decimal.precision() > MOST_SUMMAND_DIGITS);
    }

    private static boolean ignoresPadding(AggregateCall call) {
        return BLIND_TO_PADDING.contains(call.function())
                && call.arguments().size() == 1
                && Nulls.isNullWhen(call.arguments().getFirst(), _ -> true);
    }

    /** The state of one value is that value, and repeating it changes nothing. */
    private static boolean isOwnState(AggregateCall call) {
        return (call.function().equals("min") || call.function().equals("max"))
                && call.filter().equals(Literal.TRUE);
    }
}
