package dev.troupe.columnar.evaluate;

import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.function.kernel.Flags;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import java.util.Arrays;
import java.util.List;

/** {@code AND} or {@code OR} in three-valued logic. Each term sees the rows that no earlier one has decided. */
final class JunctionNode implements Node {
    private final Guarded[] terms;
    private final boolean decisive;
    private final Scratch out = new Scratch();

    /** A junction that one term decides by being {@code decisive}: false for AND, true for OR. */
    JunctionNode(List<Expression> terms, boolean decisive, Compiler compiler) {
        this.terms = compiler.guarded(terms);
        this.decisive = decisive;
    }

    @Override
    public Vector evaluate(Batch batch) {
        int size = batch.size();
        int[] open = Vectors.identity(size);
        int count = size;
        boolean[] unknown = null;
        for (int t = 0; t < terms.length && count > 0; t++) {
            Vector term = terms[t].evaluate(batch, open, count);
            boolean[] nulls = term.nulls();
            if (nulls != null) {
                unknown = unknown == null ? Flags.copy(null, size, out) : unknown;
                for (int i = 0; i < count; i++) {
                    unknown[open[i]] |= nulls[i];
                }
            }
            count = Selections.where(term, decisive, true, open, count, out.ids(size));
            open = out.ids(size);
        }
        long decided = decisive ? 1 : 0;
        long[] result = out.longs(size);
        Arrays.fill(result, 0, size, decided);
        for (int i = 0; i < count; i++) {
            result[open[i]] = decided ^ 1;
        }
        for (int i = 0; unknown != null && i < size; i++) {
            unknown[i] &= result[i] != decided;
        }
        return new LongVector(result, unknown);
    }
}
