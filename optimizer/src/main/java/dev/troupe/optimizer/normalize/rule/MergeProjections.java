package dev.troupe.optimizer.normalize.rule;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.optimizer.normalize.rewrite.Context;
import dev.troupe.optimizer.normalize.rewrite.Expressions;
import dev.troupe.optimizer.normalize.rewrite.Rule;
import dev.troupe.optimizer.plan.Assignment;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Project;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Makes one projection of two, unless something would then be computed twice, or a random value for other rows.
 * <pre>Project([z := y * 2], Project([y := x + 1], a))  →  Project([z := (x + 1) * 2], a)</pre>
 */
public final class MergeProjections implements Rule {
    @Override
    public Plan apply(Plan plan, Context context) {
        if (!(plan instanceof Project(Project lower, List<Assignment> assignments))) {
            return plan;
        }
        Map<ColumnRef, Expression> definitions = lower.definitions();
        Set<ColumnRef> used = new HashSet<>();
        List<Assignment> merged = new ArrayList<>(assignments.size());
        for (Assignment assignment : assignments) {
            List<ColumnRef> read = new ArrayList<>();
            assignment.value().forEachColumn(read::add);
            for (ColumnRef column : read) {
                Expression definition = definitions.getOrDefault(column, column);
                boolean movable = assignment.value() instanceof ColumnRef || definition.isDeterministic();
                if (!Expressions.isTrivial(definition) && !(movable && used.add(column))) {
                    return plan;
                }
            }
            Optional<Expression> value = Expressions.inline(assignment.value(), definitions);
            if (value.isEmpty()) {
                return plan;
            }
            merged.add(new Assignment(assignment.column(), value.get()));
        }
        return new Project(lower.input(), List.copyOf(merged));
    }
}
