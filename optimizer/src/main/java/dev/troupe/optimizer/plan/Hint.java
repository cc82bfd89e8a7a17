package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.ColumnSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A hint, with the relations that it names. It stands beside the plan, and knows relations by their columns, so no
 * rewrite has to carry it along.
 *
 * @param name in upper case
 * @param text as it is shown to the user
 * @param problem why it cannot be followed, if analysis has found a reason
 */
public record Hint(
        String name,
        String text,
        List<Target> targets,
        @Nullable String problem) {
    /**
     * A relation, or several in parentheses.
     *
     * @param columns all that it defines, at any depth
     * @param parts empty unless it is in parentheses
     */
    public record Target(String name, ColumnSet columns, List<Target> parts) {}
}
