package dev.troupe.optimizer.normalize.unnest;

import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.optimizer.plan.Assignment;
import dev.troupe.optimizer.plan.Join;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Project;
import java.util.List;
import java.util.Map;

/**
 * An aggregate without keys, computed for many outer rows at once as groups. An outer row that has no group still gets
 * its one row, with what each call gives for no input: NULL for a sum, but 0 for a count.
 *
 * @param defaults the columns whose value for a missing group is not NULL
 */
record ScalarAggregate(Lifted groups, List<Assignment> defaults) {
    /** Each row of {@code rows} with its aggregates. {@code names} has its columns, where they are not the outer ones. */
    Plan joinTo(Plan rows, Map<ColumnRef, ColumnRef> names) {
        Expression condition = And.of(groups.pending()).substitute(names);
        return Project.extend(new Join(JoinKind.Simple.LEFT, rows, groups.plan(), condition), defaults);
    }
}
