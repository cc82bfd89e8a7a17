package dev.troupe.optimizer.explore;

import dev.troupe.columnar.expression.Literal;
import dev.troupe.optimizer.memo.Alternative;
import dev.troupe.optimizer.memo.Group;
import dev.troupe.optimizer.memo.Logical;
import dev.troupe.optimizer.memo.Memo;
import dev.troupe.optimizer.normalize.rewrite.Expressions;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.Dependencies;
import dev.troupe.optimizer.plan.JoinKind;

/**
 * Joins first and aggregates afterwards, where the rows of the join's other input differ, and so can stand in the keys.
 *
 * <pre>Join(a.k = b.k, Aggregate([sum(x)] by [k], a), b)  →  Aggregate([sum(x)] by [a.k, b.*], Join(a.k = b.k, a, b))</pre>
 */
final class PullAggregationAboveJoin implements Rule {
    @Override
    public void apply(Alternative alternative, Group group, Exploration exploration) {
        if (!(alternative.operator() instanceof Logical.Join join)
                || join.kind() != JoinKind.Simple.INNER
                || join.keys().isEmpty()) {
            return;
        }
        for (int side = 0; side < 2; side++) {
            GroupedInput grouped =
                    GroupedInput.of(alternative.inputs().get(side)).orElse(null);
            Group other = alternative.inputs().get(1 - side);
            // An alternative that is no longer in its group has made way for a forced one.
            if (grouped == null
                    || !group.alternatives().contains(alternative)
                    || !other.columns().stream().allMatch(column -> Dependencies.hasOneForm(column.type()))) {
                continue;
            }
            EarlyKeys early = EarlyKeys.of(join, side, grouped, other);
            if (early.keys().size() == join.keys().size()
                    && exploration.isPromising(early.matchRate())
                    && exploration.hasDistinctRows(other)) {
                Memo memo = exploration.memo();
                Group joined = memo.group(
                        Alternative.join(JoinKind.Simple.INNER, early.keys(), Literal.TRUE, grouped.rows(), other),
                        Expressions.concat(grouped.rows().columns(), other.columns()));
                Group aggregated = grouped.over(joined, other.columns(), memo);
                group.add(
                        join.residual().equals(Literal.TRUE)
                                ? aggregated.alternatives().getFirst()
                                : new Alternative(new Logical.Whole(new Operator.Filter(join.residual())), aggregated));
            }
        }
    }
}
