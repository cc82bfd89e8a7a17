package dev.troupe.columnar.evaluate;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.vector.Batch;
import java.util.List;

/**
 * Computes a list of expressions over batches, and what they have in common only once. It holds the scratch arrays of
 * its results, so it belongs to one thread.
 */
public final class Evaluator {
    /** Prepares for batches that have the columns {@code input}, in order. */
    public Evaluator(List<? extends Expression> expressions, List<ColumnRef> input) {}

    /**
     * A batch with a column for each expression, valid until the next call. It is lazy: a column is computed when
     * it is asked for, and one that is a column of the input passes requests on to the input.
     */
    public Batch evaluate(Batch input) {
        throw new UnsupportedOperationException();
    }

    /** The value of an expression that reads no column. It throws what the expression throws. */
    public static Literal fold(Expression constant) {
        throw new UnsupportedOperationException();
    }
}
