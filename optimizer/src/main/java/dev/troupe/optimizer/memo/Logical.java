package dev.troupe.optimizer.memo;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.Arrangement;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.optimizer.plan.Scan;
import dev.troupe.optimizer.plan.SortKey;
import dev.troupe.optimizer.stats.JoinEstimate;
import java.util.List;

/** What an {@link Alternative} computes, with nothing said yet about where. */
public sealed interface Logical {
    /** The rows of a table for which {@code filter} is true. */
    record Read(Scan scan, Expression filter) implements Logical {}

    /** The {@code sources} of a relation that is computed once for all its readers, as {@code columns}. */
    record Reuse(int share, Group producer, List<ColumnRef> sources, List<ColumnRef> columns) implements Logical {}

    /** A join of a left and a right input, whose rows match if all keys are equal and {@code residual} is true.
     *
     * @param buildsRight whether the right input must be the build side, and so the one that filters the other
     */
    record Join(
            JoinKind kind, List<Operator.JoinKey> keys, Expression residual, JoinEstimate estimate, boolean buildsRight)
            implements Logical {}

    /** The input in partitions, each in the order of {@code keys} if there are any. */
    record Order(List<SortKey> keys, Arrangement arrangement) implements Logical {}

    /** What the operator would return if one task had all of its input. */
    record Whole(Operator operator) implements Logical {}

    /** What the operator returns for each task's share of the input, however the rows are dealt. */
    record Partial(Operator operator) implements Logical {}
}
