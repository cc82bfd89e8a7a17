package dev.troupe.columnar.evaluate;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Values;
import dev.troupe.columnar.vector.Vector;
import java.util.List;

/**
 * Computes a list of expressions over batches, and what they have in common only once. It holds the scratch arrays of
 * its results, so it belongs to one thread.
 */
public final class Evaluator {
    private static final int COMPUTED = -1;

    private final Scope scope;
    private final Node[] nodes;

    /** For each expression, its place in the input if it is a plain column. */
    private final int[] sources;

    /** Prepares for batches that have the columns {@code input}, in order. */
    public Evaluator(List<? extends Expression> expressions, List<ColumnRef> input) {
        scope = new Scope(input);
        nodes = expressions.stream().map(scope::compile).toArray(Node[]::new);
        sources = expressions.stream()
                .mapToInt(expression -> expression instanceof ColumnRef column ? scope.indexOf(column) : COMPUTED)
                .toArray();
    }

    /**
     * A batch with a column for each expression, valid until the next call. It is lazy: a column is computed when
     * it is asked for, and one that is a column of the input passes requests on to the input.
     */
    public Batch evaluate(Batch input) {
        scope.nextBatch();
        int size = input.size();
        return new Batch() {
            @Override
            public int size() {
                return size;
            }

            @Override
            public int width() {
                return nodes.length;
            }

            @Override
            public Vector column(int index) {
                return nodes[index].evaluate(input);
            }

            @Override
            public Vector gather(int index, int[] rows, int count, Scratch out) {
                return sources[index] == COMPUTED
                        ? Batch.super.gather(index, rows, count, out)
                        : input.gather(sources[index], rows, count, out);
            }
        };
    }

    /** The value of an expression that reads no column. It throws what the expression throws. */
    public static Literal fold(Expression constant) {
        if (constant instanceof Literal literal) {
            return literal;
        }
        Vector value = new Scope(List.of()).compile(constant).evaluate(Batch.of(1, List.of()));
        return new Literal(Values.get(value, 0, constant.type()), constant.type());
    }
}
