package dev.troupe.optimizer.normalize.rule;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.optimizer.normalize.rewrite.Context;
import dev.troupe.optimizer.normalize.rewrite.Expressions;
import dev.troupe.optimizer.normalize.rewrite.Rule;
import dev.troupe.optimizer.plan.Assignment;
import dev.troupe.optimizer.plan.Join;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Plans;
import dev.troupe.optimizer.plan.Project;
import java.util.List;
import java.util.Map;

/**
 * Takes a projection out from between two joins, so that they can be reordered as one graph. It stays if the upper
 * join reads what it computes, or may pad it with NULLs.
 * <pre>Join(Project([v := x + y], Join(a, b)), c)  →  Project([v := x + y], Join(Join(a, b), c))</pre>
 */
public final class PullProjectionAboveJoin implements Rule {
    @Override
    public Plan apply(Plan plan, Context context) {
        if (!(plan instanceof Join join)
                || join.kind() == JoinKind.Simple.RIGHT
                || join.kind() == JoinKind.Simple.FULL) {
            return plan;
        }
        if (join.left() instanceof Project project && canLeave(project, join)) {
            return pull(project, join.withInputs(List.of(project.input(), join.right())), join);
        }
        if (join.kind() == JoinKind.Simple.INNER
                && join.right() instanceof Project project
                && canLeave(project, join)) {
            return pull(project, join.withInputs(List.of(join.left(), project.input())), join);
        }
        return plan;
    }

    private static boolean canLeave(Project project, Join join) {
        if (!(project.input() instanceof Join) || !Plans.isDeterministic(project)) {
            return false;
        }
        ColumnSet read = ColumnSet.of(Plans.expressions(join));
        return project.assignments().stream()
                .allMatch(each -> Expressions.isTrivial(each.value()) || !read.contains(each.column()));
    }

    private static Plan pull(Project project, Plan below, Join original) {
        Map<ColumnRef, Expression> definitions = project.definitions();
        return new Project(
                Plans.mapExpressions(below, expression -> expression.substitute(definitions)),
                original.output().stream()
                        .map(column -> new Assignment(column, column.substitute(definitions)))
                        .toList());
    }
}
