package dev.troupe.optimizer.explore;

import dev.troupe.columnar.aggregate.AggregateLibrary;
import dev.troupe.columnar.aggregate.Gathering;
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
import dev.troupe.types.DataType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Computes the groups of several grouping sets from those of the finest grouping, so that states are repeated for each
 * set in place of rows. In a single task, each set may also follow from the smallest that it lies within.
 *
 * <pre>
 * Aggregate(Expand(a))  →  FinalAggregate(Expand(PartialAggregate(a)))
 * Aggregate(Expand(a))  →  GroupingSets(a)
 * </pre>
 */
final class AggregateBeforeExpand implements Rule {
    @Override
    public void apply(Alternative alternative, Group group, Exploration exploration) {
        Memo memo = exploration.memo();
        if (!(alternative.operator() instanceof Logical.Whole(Operator.HashAggregate aggregate))
                || aggregate.phase() != Operator.Phase.COMPLETE) {
            return;
        }
        Alternative below = alternative.input().alternatives().getFirst();
        if (!(below.operator() instanceof Logical.Whole(Operator.Expand expand))
                || !OperatorExpressions.of(expand).stream().allMatch(Expressions::isTrivial)) {
            return;
        }
        Map<ColumnRef, Expression> invariant = invariant(expand);
        List<Expression> aggregated = aggregate.aggregations().stream()
                .flatMap(each -> each.call().expressions().stream())
                .toList();
        if (!ColumnSet.of(invariant.keySet()).containsAll(ColumnSet.of(aggregated))
                || !aggregated.stream().allMatch(Expression::isDeterministic)) {
            return;
        }
        List<List<Expression>> keyRows = expand.projections().stream()
                .map(row -> aggregate.keys().stream()
                        .map(key -> row.get(expand.columns().indexOf(key)))
                        .toList())
                .toList();
        List<ColumnRef> finest = ColumnSet.of(
                        keyRows.stream().flatMap(List::stream).toList())
                .select(below.input().columns());
        // Without keys, a partial aggregation returns a row even for no input.
        if (finest.isEmpty()) {
            return;
        }
        group.add(split(aggregate, invariant, finest, keyRows, below.input(), memo));
        if (areApart(keyRows) && aggregate.aggregations().stream().noneMatch(AggregateBeforeExpand::keepsAllValues)) {
            Operator sets = new Operator.GroupingSets(aggregate.keys(), keyRows, overInput(aggregate, invariant, memo));
            group.add(new Alternative(new Logical.Whole(sets), below.input()));
        }
    }

    /** Whether the keys are columns and constants, and those that are constant in every set tell the sets apart. */
    private static boolean areApart(List<List<Expression>> sets) {
        int[] constant = IntStream.range(0, sets.getFirst().size())
                .filter(key -> sets.stream().allMatch(set -> set.get(key) instanceof Literal(Long _, DataType _)))
                .toArray();
        return sets.stream().flatMap(List::stream).allMatch(key -> key instanceof ColumnRef || key instanceof Literal)
                && sets.stream()
                                .map(set -> Arrays.stream(constant)
                                        .mapToObj(set::get)
                                        .toList())
                                .distinct()
                                .count()
                        == sets.size();
    }

    private static boolean keepsAllValues(Operator.PhasedAggregation aggregation) {
        return AggregateLibrary.states(aggregation.call()).stream()
                .anyMatch(state -> state.reduction() instanceof Gathering);
    }

    /** The aggregations over the input of the expansion, with columns for their states. */
    private static List<Operator.PhasedAggregation> overInput(
            Operator.HashAggregate aggregate, Map<ColumnRef, Expression> invariant, Memo memo) {
        return Phases.of(aggregate.aggregations(), memo.ids()).aggregations().stream()
                .map(each -> new Operator.PhasedAggregation(
                        each.column(), each.call().mapExpressions(value -> value.substitute(invariant)), each.states()))
                .toList();
    }

    private static Alternative split(
            Operator.HashAggregate aggregate,
            Map<ColumnRef, Expression> invariant,
            List<ColumnRef> finest,
            List<List<Expression>> keyRows,
            Group input,
            Memo memo) {
        List<Operator.PhasedAggregation> first = overInput(aggregate, invariant, memo);
        List<Operator.PhasedAggregation> second =
                Phases.of(aggregate.aggregations(), memo.ids()).aggregations();
        Operator partial = new Operator.HashAggregate(Operator.Phase.PARTIAL, finest, first);
        Group groups = memo.group(
                new Alternative(new Logical.Partial(partial), input), Expressions.concat(finest, states(first)));
        List<ColumnRef> repeated = Expressions.concat(aggregate.keys(), states(second));
        Operator expand = new Operator.Expand(
                repeated,
                keyRows.stream()
                        .map(row -> Expressions.<Expression>concat(row, states(first)))
                        .toList());
        return new Alternative(
                new Logical.Whole(new Operator.HashAggregate(Operator.Phase.FINAL, aggregate.keys(), second)),
                memo.group(new Alternative(new Logical.Whole(expand), groups), repeated));
    }

    /** The columns that have one value in all projections. */
    private static Map<ColumnRef, Expression> invariant(Operator.Expand expand) {
        Map<ColumnRef, Expression> invariant = new HashMap<>();
        List<Expression> first = expand.projections().getFirst();
        IntStream.range(0, first.size())
                .filter(i ->
                        expand.projections().stream().allMatch(row -> row.get(i).equals(first.get(i))))
                .forEach(i -> invariant.put(expand.columns().get(i), first.get(i)));
        return invariant;
    }

    private static List<ColumnRef> states(List<Operator.PhasedAggregation> aggregations) {
        return aggregations.stream().flatMap(each -> each.states().stream()).toList();
    }
}
