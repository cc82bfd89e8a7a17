package dev.troupe.optimizer.normalize.rewrite;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.optimizer.plan.Ids;
import dev.troupe.optimizer.plan.PlanProperties;
import java.util.List;
import java.util.function.Consumer;

/**
 * What the rewrites of one query share.
 *
 * @param output the columns that the query returns
 * @param listener told the name of a rewrite each time that it changes something
 */
public record Context(Ids ids, List<ColumnRef> output, PlanProperties properties, Consumer<String> listener) {
    /** Whether {@code rewrite} changed anything, which is then reported. */
    @SuppressWarnings("ReferenceEquality")
    public boolean applied(Named rewrite, Object before, Object after) {
        if (before == after) {
            return false;
        }
        listener.accept(rewrite.name());
        return true;
    }
}
