package dev.troupe.execution.join;

import dev.troupe.TroupeException;
import dev.troupe.columnar.evaluate.Evaluator;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.execution.pipeline.ColumnView;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Computes one side of some inequalities, for one thread. It runs ahead of the conjuncts that guard them, so an error
 * here is not the query's: the rows are then joined without the index, and the residual decides.
 */
final class Operands {
    private final Evaluator evaluator;
    private final int[] read;

    Operands(List<Expression> values, List<ColumnRef> columns) {
        evaluator = new Evaluator(values, columns);
        read = ColumnView.positions(ColumnSet.of(values).select(columns), columns);
    }

    /** A vector for each value, or null if one has failed. */
    @Nullable
    List<Vector> of(Batch batch) {
        // An error in reading the input is the query's.
        for (int column : read) {
            batch.column(column);
        }
        try {
            Batch values = evaluator.evaluate(batch);
            return IntStream.range(0, values.width()).mapToObj(values::column).toList();
        } catch (TroupeException _) {
            return null;
        }
    }
}
