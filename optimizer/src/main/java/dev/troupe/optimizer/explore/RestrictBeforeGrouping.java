package dev.troupe.optimizer.explore;

import dev.troupe.columnar.expression.Expression;
import dev.troupe.optimizer.memo.Alternative;
import dev.troupe.optimizer.memo.Group;
import dev.troupe.optimizer.memo.Logical;
import dev.troupe.optimizer.memo.Memo;
import dev.troupe.optimizer.memo.OperatorExpressions;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.optimizer.switches.RewriteRule;
import dev.troupe.optimizer.switches.Switches;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates only the rows whose keys the other input of a join has, which is computed a second time for that. It is
 * known as {@code magicset} where the aggregation was a correlated subquery, and as {@code predpush} where it stood in
 * FROM. Both are left to cost. {@code predpushnormal} is not, and {@code predpushforce} also makes the other input the
 * build side, so that its keys prune the scan by bucket and sort key.
 *
 * <p>A dynamic filter that passes from the join into the aggregation does the same with no second computation, and is
 * allowed and reported under the same names.
 *
 * <pre>Join(a.k = b.k, a, Aggregate(by [k], b))  →  Join(a.k = b.k, a, Aggregate(by [k], SemiJoin(b.k = a.k, b, a)))</pre>
 */
final class RestrictBeforeGrouping implements Rule {
    /** The names under which it is applied. */
    static final List<RewriteRule> FORMS =
            List.of(RewriteRule.MAGICSET, RewriteRule.PREDPUSH, RewriteRule.PREDPUSHNORMAL, RewriteRule.PREDPUSHFORCE);

    /** Each of its forms is optional by itself. */
    @Override
    public boolean isOptional() {
        return false;
    }

    @Override
    public void apply(Alternative alternative, Group group, Exploration exploration) {
        Operator.HashAggregate aggregate = Phases.complete(alternative);
        if (aggregate != null) {
            RewriteRule form = allowedForm(aggregate, exploration);
            if (form == null) {
                group.seal();
            } else {
                exploration.openToFilters(group, form.named());
            }
        }
        if (alternative.operator() instanceof Logical.Join join && join.kind() != JoinKind.Simple.FULL) {
            restrict(alternative, join, 1, group, exploration);
            if (join.kind() == JoinKind.Simple.INNER || join.kind() == JoinKind.Simple.SEMI) {
                restrict(alternative, join, 0, group, exploration);
            }
        }
    }

    private static void restrict(
            Alternative alternative, Logical.Join join, int side, Group group, Exploration exploration) {
        GroupedInput grouped = GroupedInput.of(alternative.inputs().get(side)).orElse(null);
        if (grouped == null) {
            return;
        }
        Group other = alternative.inputs().get(1 - side);
        EarlyKeys early = EarlyKeys.of(join, side, grouped, other);
        RewriteRule form = form(grouped, other, exploration);
        boolean byCost = form == RewriteRule.MAGICSET || form == RewriteRule.PREDPUSH;
        if (form == null
                || early.keys().isEmpty()
                || (byCost && !exploration.isPromising(early.matchRate()))
                || !isRepeatable(other)) {
            return;
        }
        Memo memo = exploration.memo();
        int first = memo.groups().size();
        Group restricted = memo.group(
                Alternative.semiJoin(early.keys(), grouped.rows(), other, form == RewriteRule.PREDPUSHFORCE),
                grouped.rows().columns());
        Alternative rewritten = alternative.withJoinInput(side, grouped.over(restricted, List.of(), memo));
        ((Logical.Join) rewritten.operator()).estimate().restrict(side == 0);
        exploration.founded(first, form.named());
        int position = group.alternatives().indexOf(alternative);
        if (byCost || position < 0) {
            group.add(rewritten);
        } else {
            group.alternatives().set(position, rewritten);
        }
    }

    /** The form that the settings and hints ask for, or null for none. */
    private static @Nullable RewriteRule form(GroupedInput grouped, Group other, Exploration exploration) {
        Switches switches = exploration.memo().switches();
        if (exploration.isPushHinted(other, grouped.group())
                && FORMS.subList(1, FORMS.size()).stream().anyMatch(switches::allows)) {
            return switches.allows(RewriteRule.PREDPUSHFORCE.named()) ? RewriteRule.PREDPUSHFORCE : null;
        }
        return allowedForm(grouped.aggregate(), exploration);
    }

    private static @Nullable RewriteRule allowedForm(Operator.HashAggregate aggregate, Exploration exploration) {
        List<RewriteRule> choices = exploration.rewrites().wasCorrelated(aggregate.keys())
                ? FORMS.subList(0, 1)
                : FORMS.subList(1, FORMS.size());
        return choices.stream()
                .filter(exploration.memo().switches()::allows)
                .findFirst()
                .orElse(null);
    }

    /** Whether computing the group again surely gives the same rows. */
    private static boolean isRepeatable(Group group) {
        Alternative first = group.alternatives().getFirst();
        boolean repeatable = switch (first.operator()) {
            case Logical.Read read -> read.filter().isDeterministic();
            case Logical.Reuse _, Logical.Order _ -> true;
            case Logical.Join join ->
                areDeterministic(OperatorExpressions.ofJoin(join.kind(), join.keys(), join.residual()));
            case Logical.Whole(Operator.HashAggregate aggregate) ->
                aggregate.aggregations().isEmpty();
            case Logical.Whole(Operator operator) ->
                (operator instanceof Operator.Filter
                                || operator instanceof Operator.Project
                                || operator instanceof Operator.UnionAll
                                || operator instanceof Operator.Constants)
                        && areDeterministic(OperatorExpressions.of(operator));
            case Logical.Partial _ -> false;
        };
        return repeatable && first.inputs().stream().allMatch(RestrictBeforeGrouping::isRepeatable);
    }

    private static boolean areDeterministic(List<Expression> expressions) {
        return expressions.stream().allMatch(Expression::isDeterministic);
    }
}
