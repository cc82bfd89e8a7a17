package dev.troupe.columnar.evaluate;

import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.function.kernel.Flags;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Applies a kernel to its arguments. Like Spark, a strict operation spares an argument that can fail the rows where
 * another is NULL already.
 */
final class KernelNode implements Node {
    private record Argument(
            int position, Guarded node, @Nullable Merger spared) {}

    private final Kernel kernel;
    private final boolean strict;
    private final Argument[] arguments;
    private final Vector[] vectors;
    private final Scratch guards = new Scratch();
    private final Scratch out = new Scratch();

    KernelNode(Kernel kernel, List<Expression> operands, boolean strict, Compiler compiler) {
        this.kernel = kernel;
        this.strict = strict;
        List<Argument> safe = new ArrayList<>();
        List<Argument> failing = new ArrayList<>();
        for (int i = 0; i < operands.size(); i++) {
            Expression operand = operands.get(i);
            boolean spared = strict && operands.size() > 1 && operand.canFail();
            (spared ? failing : safe)
                    .add(new Argument(i, compiler.guarded(operand), spared ? new Merger(operand) : null));
        }
        safe.addAll(failing);
        arguments = safe.toArray(Argument[]::new);
        vectors = new Vector[arguments.length];
    }

    @Override
    public Vector evaluate(Batch batch) {
        int size = batch.size();
        boolean[] nulls = null;
        for (Argument argument : arguments) {
            Vector vector = nulls == null || argument.spared() == null
                    ? argument.node().evaluate(batch)
                    : evaluateWhereNotNull(argument.node(), argument.spared(), batch, nulls);
            vectors[argument.position()] = vector;
            if (strict) {
                nulls = Flags.union(nulls, vector.nulls(), size, guards);
            }
        }
        return kernel.apply(vectors, nulls, size, out);
    }

    private Vector evaluateWhereNotNull(Guarded node, Merger merger, Batch batch, boolean[] nulls) {
        int size = batch.size();
        int[] rows = guards.ids(size);
        int count = Selections.whereNull(nulls, false, Vectors.identity(size), size, rows);
        merger.start(size);
        if (count > 0) {
            merger.put(node.evaluate(batch, rows, count), rows, count);
        }
        return merger.result();
    }
}
