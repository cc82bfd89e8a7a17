package dev.troupe.optimizer.analyze;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.optimizer.plan.Assignment;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Project;
import java.util.List;

/** An analyzed relation. The plan has every column of the scope, in any order, and may have more. */
record Analyzed(Plan plan, Scope scope) {
    Analyzed withPlan(Plan replacement) {
        return new Analyzed(replacement, scope);
    }

    /** The plan with the columns of the scope and no others. */
    Plan trimmed() {
        List<ColumnRef> columns = scope.columns().stream().distinct().toList();
        return plan.output().equals(columns)
                ? plan
                : new Project(plan, columns.stream().map(Assignment::identity).toList());
    }
}
