package dev.troupe.optimizer.explore;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.optimizer.memo.Alternative;
import dev.troupe.optimizer.memo.Group;
import dev.troupe.optimizer.memo.Logical;
import dev.troupe.optimizer.memo.Memo;
import dev.troupe.optimizer.memo.OperatorExpressions;
import dev.troupe.optimizer.normalize.rewrite.Expressions;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.Assignment;
import dev.troupe.optimizer.plan.Dependencies;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * An input of a join that is an aggregation with keys, perhaps below filters and projections.
 *
 * @param above the groups of those, from the bottom up
 */
record GroupedInput(Group group, Operator.HashAggregate aggregate, List<Group> above) {

    static Optional<GroupedInput> of(Group group) {
        Alternative first = group.alternatives().getFirst();
        Operator.HashAggregate aggregate = Phases.complete(first);
        if (!(first.operator() instanceof Logical.Whole(Operator operator))
                || !(aggregate != null || operator instanceof Operator.Filter || operator instanceof Operator.Project)
                || !OperatorExpressions.of(operator).stream().allMatch(Expression::isDeterministic)) {
            return Optional.empty();
        }
        if (aggregate != null) {
            return aggregate.keys().isEmpty()
                    ? Optional.empty()
                    : Optional.of(new GroupedInput(group, aggregate, List.of()));
        }
        return of(first.input())
                .map(below -> new GroupedInput(
                        below.group, below.aggregate, Expressions.concat(below.above, List.of(group))));
    }

    /** What is aggregated. */
    Group rows() {
        return group.alternatives().getFirst().input();
    }

    /** An expression over this input as one over {@link #rows}, if it is safe and reads nothing but grouping keys. */
    Optional<Expression> beforeGrouping(Expression expression) {
        Expression below = expression;
        for (Group each : above.reversed()) {
            if (operator(each) instanceof Operator.Project(List<Assignment> assignments)) {
                below = below.substitute(
                        assignments.stream().collect(Collectors.toMap(Assignment::column, Assignment::value)));
            }
        }
        return Optional.of(below)
                .filter(value -> ColumnSet.of(aggregate.keys()).containsAll(value.columns())
                        && !value.canFail()
                        && Dependencies.isFunctionOfColumns(value));
    }

    /** The same operators over other rows, of which the {@code carried} columns become further keys and are passed on. */
    Group over(Group rows, List<ColumnRef> carried, Memo memo) {
        Operator wider = new Operator.HashAggregate(
                aggregate.phase(), Expressions.concat(aggregate.keys(), carried), aggregate.aggregations());
        Group top = memo.group(
                new Alternative(new Logical.Whole(wider), rows), Expressions.concat(group.columns(), carried));
        for (Group each : above) {
            Operator operator = operator(each) instanceof Operator.Project(List<Assignment> assignments)
                    ? new Operator.Project(Expressions.concat(assignments, Assignment.zip(carried, carried)))
                    : operator(each);
            top = memo.group(
                    new Alternative(new Logical.Whole(operator), top), Expressions.concat(each.columns(), carried));
        }
        return top;
    }

    private static Operator operator(Group group) {
        return ((Logical.Whole) group.alternatives().getFirst().operator()).operator();
    }
}
