package dev.troupe.columnar.evaluate;

import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Case;
import dev.troupe.columnar.expression.Cast;
import dev.troupe.columnar.expression.Coalesce;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.InList;
import dev.troupe.columnar.expression.IsNull;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.expression.Not;
import dev.troupe.columnar.expression.Or;
import dev.troupe.columnar.expression.Tentative;
import dev.troupe.columnar.expression.UserCall;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.SelectedBatch;
import dev.troupe.columnar.vector.Vector;
import org.jspecify.annotations.Nullable;

/** An expression that is evaluated for chosen rows alone, and reads only those rows of its input. */
final class Guarded {
    private final Expression expression;
    private final boolean cheap;
    private final Compiler outer;
    private final Compiler inner;
    private final SelectedBatch chosen = new SelectedBatch();
    private @Nullable Node whole;
    private @Nullable Node part;

    Guarded(Expression expression, Compiler outer) {
        this.expression = expression;
        this.cheap = isCheap(expression);
        this.outer = outer;
        this.inner = new Compiler(outer.scope().child(), outer.dictionaries());
    }

    /** Whether it cannot fail, and takes less time for a row than choosing that row would. */
    static boolean isCheap(Expression expression) {
        return switch (expression) {
            case ColumnRef _, Literal _ ->
                Lane.of(expression.type()) == Lane.DOUBLE
                        || (Lane.of(expression.type()) == Lane.LONG && !Lane.mayBeWide(expression.type()));
            case Comparison _, And _, Or _, Not _, IsNull _ ->
                expression.children().stream().allMatch(Guarded::isCheap);
            case Call _, UserCall _, Cast _, InList _, Case _, Coalesce _, Tentative _ -> false;
        };
    }

    boolean isCheap() {
        return cheap;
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
