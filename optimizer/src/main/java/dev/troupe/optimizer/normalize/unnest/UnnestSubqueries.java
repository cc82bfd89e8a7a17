package dev.troupe.optimizer.normalize.unnest;

import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.optimizer.normalize.rewrite.Context;
import dev.troupe.optimizer.normalize.rewrite.Pass;
import dev.troupe.optimizer.plan.DependentJoin;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.PlanProperties;
import dev.troupe.optimizer.plan.Plans;
import dev.troupe.optimizer.plan.Project;
import dev.troupe.optimizer.plan.Shares;
import dev.troupe.optimizer.switches.RewriteRule;

/**
 * Replaces every dependent join, the outermost first, so that no subquery runs once for each row.
 *
 * <p>Predicates that read the outer query are lifted out of the subquery into the join's condition. Where an operator
 * is in their way, or could fail on a row that no outer row asks about, the subquery is instead computed for the
 * <i>domain</i>: the distinct outer values.
 * <pre>
 * DependentJoin(a, Filter(b.k = a.k, b))          →  Join(b.k = a.k, a, b)
 * DependentJoin(a, Limit(Filter(b.k &lt; a.k, b)))   →  Join(a.k &lt;=&gt; d, a, TopN(per d, Join(b.k &lt; d, Domain[d], b)))
 * </pre>
 */
public final class UnnestSubqueries implements Pass {
    @Override
    public Plan apply(Plan root, Context context) {
        if (!Plans.anyMatch(root, DependentJoin.class::isInstance)) {
            return root;
        }
        if (Plans.anyMatch(
                root, plan -> plan instanceof Project project && selectsSubquery(project, context.properties()))) {
            context.rewrites().record(RewriteRule.INTARGETLIST.named());
        }
        Shares shares = new Shares();
        return shares.around(new Unnester(context, shares).rewrite(root));
    }

    @Override
    public boolean isOptional() {
        return false;
    }

    private static boolean selectsSubquery(Project project, PlanProperties properties) {
        return project.input() instanceof DependentJoin join
                && !(join.kind() instanceof JoinKind.Simple)
                && ColumnSet.of(Plans.expressions(project))
                        .intersects(properties.output(join).minus(properties.output(join.left())));
    }
}
