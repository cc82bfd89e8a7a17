package dev.troupe.optimizer.normalize.rule;

import dev.troupe.optimizer.normalize.rewrite.Context;
import dev.troupe.optimizer.normalize.rewrite.Rule;
import dev.troupe.optimizer.plan.Limit;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Plans;
import dev.troupe.optimizer.plan.Project;

/**
 * Limits rows before anything is computed from them, which also brings the limit next to a sort.
 * <pre>Limit(n, Project(a))  →  Project(Limit(n, a))</pre>
 */
public final class PushLimitThroughProject implements Rule {
    @Override
    public Plan apply(Plan plan, Context context) {
        if (plan instanceof Limit(Project project, long count, long offset) && Plans.isDeterministic(project)) {
            return new Project(new Limit(project.input(), count, offset), project.assignments());
        }
        return plan;
    }
}
