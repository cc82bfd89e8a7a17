package dev.troupe.optimizer.normalize.rule;

import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.optimizer.normalize.rewrite.Context;
import dev.troupe.optimizer.normalize.rewrite.Rule;
import dev.troupe.optimizer.plan.Join;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.optimizer.plan.Nulls;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.PlanProperties;
import java.util.List;

/**
 * Gives a join the plainest kind that does the same for its inputs.
 * <pre>
 * Single(a, b)           →  LeftJoin(a, b)           where no row has two matches
 * LeftJoin(TRUE, a, b)   →  Join(TRUE, a, b)         where b has a row
 * Mark(x = y, on TRUE)   →  Mark(TRUE, on x = y)     where neither is ever NULL
 * </pre>
 */
public final class SimplifyJoinKind implements Rule {
    @Override
    public Plan apply(Plan plan, Context context) {
        if (!(plan instanceof Join join)) {
            return plan;
        }
        PlanProperties properties = context.properties();
        if (join.kind() instanceof JoinKind.Single && properties.matchesAtMostOne(join.right(), join.condition())) {
            return join.withKind(JoinKind.Simple.LEFT);
        }
        if (join.kind() == JoinKind.Simple.LEFT
                && join.condition().equals(Literal.TRUE)
                && properties.cardinality(join.right()).atLeastOne()) {
            return join.withKind(JoinKind.Simple.INNER);
        }
        if (join.kind() instanceof JoinKind.Mark(ColumnRef column, Expression test) && !test.equals(Literal.TRUE)) {
            ColumnSet notNull = properties
                    .notNull(join.left())
                    .union(properties.notNull(join.right()))
                    .union(Nulls.rejectedBy(And.conjuncts(join.condition())));
            if (Nulls.isNeverNull(test, notNull::contains)) {
                return new Join(
                        new JoinKind.Mark(column, Literal.TRUE),
                        join.left(),
                        join.right(),
                        And.of(List.of(join.condition(), test)));
            }
        }
        return plan;
    }
}
