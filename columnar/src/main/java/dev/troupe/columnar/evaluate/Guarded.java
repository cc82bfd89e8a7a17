package dev.troupe.columnar.evaluate;

import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.SelectedBatch;
import dev.troupe.columnar.vector.Vector;
import org.jspecify.annotations.Nullable;

/** An expression that is evaluated for chosen rows alone, and reads only those rows of its input. */
final class Guarded {
    private final Expression expression;
    private final Compiler outer;
    private final Compiler inner;
    private final SelectedBatch chosen = new SelectedBatch();
    private @Nullable Node whole;
    private @Nullable Node part;

    Guarded(Expression expression, Compiler outer) {
        this.expression = expression;
        this.outer = outer;
        this.inner = new Compiler(outer.scope().child(), outer.dictionaries());
    }

    /** Row {@code i} of the result belongs to row {@code rows[i]} of the batch. The rows ascend and do not repeat. */
    Vector evaluate(Batch batch, int[] rows, int count) {
        if (count == batch.size()) {
            return evaluate(batch);
        }
        if (part == null) {
            part = inner.always(expression);
        }
        inner.scope().nextBatch();
        return part.evaluate(chosen.select(batch, rows, count));
    }

    /** When every row gets here, the work is shared with the surrounding expressions. */
    Vector evaluate(Batch batch) {
        if (whole == null) {
            whole = outer.always(expression);
        }
        return whole.evaluate(batch);
    }
}
