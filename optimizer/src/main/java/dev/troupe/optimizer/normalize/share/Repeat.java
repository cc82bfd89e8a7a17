package dev.troupe.optimizer.normalize.share;

import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Plans;
import dev.troupe.optimizer.plan.Scan;
import java.util.List;

/**
 * The copies of one subplan in an analyzed query: a common table expression, a view or a DataFrame that is named several
 * times, or the same text written twice.
 *
 * @param id that of its {@link Share}, if it gets one
 */
public record Repeat(int id, List<Plan> copies) {

    /** Whether the copies would differ if each were computed by itself. */
    public boolean mustBeShared() {
        return Plans.anyMatch(copies.getFirst(), plan -> !Plans.isDeterministic(plan));
    }

    /** Whether it scans a table of at least this many rows. */
    public boolean scansAtLeast(long rows) {
        return Plans.anyMatch(
                copies.getFirst(),
                plan -> plan instanceof Scan scan && scan.table().rowCount() >= rows);
    }
}
