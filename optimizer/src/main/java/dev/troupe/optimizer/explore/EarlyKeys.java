package dev.troupe.optimizer.explore;

import dev.troupe.columnar.expression.Expression;
import dev.troupe.optimizer.memo.Group;
import dev.troupe.optimizer.memo.Logical;
import dev.troupe.optimizer.normalize.rewrite.Expressions;
import dev.troupe.optimizer.physical.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Those keys of a join that can be compared before one of its inputs is grouped.
 *
 * @param keys with the rows that are grouped on the left
 * @param matchRate the share of the groups that are expected to find a match by them
 */
record EarlyKeys(List<Operator.JoinKey> keys, double matchRate) {

    static EarlyKeys of(Logical.Join join, int side, GroupedInput grouped, Group other) {
        List<Operator.JoinKey> keys = new ArrayList<>();
        double matchRate = 1;
        for (int i = 0; i < join.keys().size(); i++) {
            Operator.JoinKey key = side == 0
                    ? join.keys().get(i)
                    : JoinCondition.flipped(join.keys().get(i));
            Optional<Expression> early = grouped.beforeGrouping(key.left());
            if (early.isPresent() && Expressions.isSafe(key.right())) {
                keys.add(new Operator.JoinKey(early.get(), key.right(), key.nullSafe()));
                matchRate *= join.estimate().matchRate(i, side == 1, other.rows());
            }
        }
        return new EarlyKeys(
                List.copyOf(keys),
                Math.min(matchRate, other.rows() / grouped.group().rows()));
    }
}
