package dev.troupe.optimizer.normalize.unnest;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.optimizer.plan.Aggregate;
import dev.troupe.optimizer.plan.Filter;
import dev.troupe.optimizer.plan.Ids;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Plans;
import dev.troupe.optimizer.plan.Project;
import dev.troupe.optimizer.plan.Rows;
import dev.troupe.optimizer.plan.Scan;
import dev.troupe.optimizer.plan.SharedRead;
import dev.troupe.optimizer.plan.Shares;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The left input of a dependent join, which is read again for each use of its domain. */
final class OuterQuery {
    private static final int MOST_COPIED_OPERATORS = 6;

    private final Plan plan;
    private final ColumnSet columns;
    private final Shares shares;
    private final Ids ids;
    private @Nullable SharedRead shared;

    /** The distinct values of the outer columns, and the column that stands for each. */
    record Domain(Plan plan, Map<ColumnRef, ColumnRef> columns) {}

    OuterQuery(Plan plan, ColumnSet columns, Shares shares, Ids ids) {
        this.plan = plan;
        this.columns = columns;
        this.shares = shares;
        this.ids = ids;
    }

    /** The columns that the subquery reads. */
    ColumnSet columns() {
        return columns;
    }

    /** The rows to join the subquery to. Ask only after the last {@link #domain}, which may have shared them. */
    Plan rows() {
        return shared == null ? plan : shared;
    }

    Domain domain() {
        if (shared == null && !isCheapToRepeat(plan, MOST_COPIED_OPERATORS)) {
            // The read takes over the plan's columns, which the rest of the query refers to.
            Map<ColumnRef, ColumnRef> names = freshNames(plan.output());
            shared = new SharedRead(ids.share(), plan.output());
            shares.add(shared.id(), Plans.rename(plan, names), List.copyOf(names.values()));
        }
        List<ColumnRef> defined = new ArrayList<>();
        collectDefined(rows(), defined);
        Map<ColumnRef, ColumnRef> names = freshNames(defined);
        Plan copy = Plans.rename(rows(), names);
        names.keySet().removeIf(column -> !columns.contains(column));
        return new Domain(new Aggregate(copy, List.copyOf(names.values()), List.of()), names);
    }

    /** A short chain over a table gives the same rows each time, at less cost than keeping them. */
    private static boolean isCheapToRepeat(Plan plan, int budget) {
        return budget > 0
                && Plans.isDeterministic(plan)
                && switch (plan) {
                    case Scan _, Rows _, SharedRead _ -> true;
                    case Filter _, Project _ -> isCheapToRepeat(plan.inputs().getFirst(), budget - 1);
                    default -> false;
                };
    }

    private static void collectDefined(Plan plan, List<ColumnRef> defined) {
        plan.inputs().forEach(input -> collectDefined(input, defined));
        defined.addAll(Plans.defined(plan));
    }

    private Map<ColumnRef, ColumnRef> freshNames(List<ColumnRef> originals) {
        Map<ColumnRef, ColumnRef> names = new LinkedHashMap<>();
        originals.forEach(column -> names.put(column, ids.copy(column)));
        return names;
    }
}
