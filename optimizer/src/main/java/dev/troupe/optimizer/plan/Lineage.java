package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import java.util.Optional;

/** The column of a scan whose values, or else NULL, another column holds. */
public record Lineage(Scan scan, int ordinal) {

    /** Empty if the column is computed, or comes from several scans. */
    public static Optional<Lineage> of(ColumnRef column, Plan plan, PlanProperties properties) {
        if (plan instanceof Scan scan) {
            return Optional.of(
                    new Lineage(scan, scan.ordinals().get(scan.output().indexOf(column))));
        }
        Expression below = plan instanceof Project project ? column.substitute(project.definitions()) : column;
        for (Plan input : plan.inputs()) {
            if (below instanceof ColumnRef source && properties.output(input).contains(source)) {
                return of(source, input, properties);
            }
        }
        return Optional.empty();
    }
}
