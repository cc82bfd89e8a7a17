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
import org.jspecify.annotations.Nullable;

/**
 * {@code AND} or {@code OR} in three-valued logic. Each term sees the rows that no earlier one has decided, unless it is
 * {@linkplain Guarded#isCheap cheaper} to let it see all.
 */
final class JunctionNode implements Node {
    /** A cheap term sees all rows while at least one in this many is undecided. */
    private static final int DENSE = 8;

    private final Guarded[] terms;

    /** Turns a term's value into 1 if it decides the row, and back. */
    private final long flip;

    private final Scratch out = new Scratch();

    /** A junction that one term decides by being {@code decisive}: false for AND, true for OR. */
    JunctionNode(List<Expression> terms, boolean decisive, Compiler compiler) {
        this.terms = compiler.guarded(terms);
        this.flip = decisive ? 0 : 1;
    }

    @Override
    public Vector evaluate(Batch batch) {
        int size = batch.size();
        long[] decided = out.longs(size);
        Arrays.fill(decided, 0, size, 0);
        boolean[] unknown = null;
        int open = size;
        for (int t = 0; t < terms.length && open > 0; t++) {
            if (open == size || (terms[t].isCheap() && open >= size / DENSE)) {
                LongVector term = (LongVector) terms[t].evaluate(batch);
                decide(term, size, decided);
                unknown = term.nulls() == null
                        ? unknown
                        : Flags.union(unknown == null ? Flags.copy(null, size, out) : unknown, term.nulls(), size, out);
            } else {
                int[] rows = out.ids(size);
                Selections.where(new LongVector(decided, null), false, false, Vectors.identity(size), size, rows);
                LongVector term = (LongVector) terms[t].evaluate(batch, rows, open);
                unknown = unknown == null && term.nulls() != null ? Flags.copy(null, size, out) : unknown;
                decide(term, rows, open, decided, unknown);
            }
            open = size - sum(decided, size);
        }
        for (int i = 0; unknown != null && i < size; i++) {
            unknown[i] &= decided[i] == 0;
        }
        for (int i = 0; i < size; i++) {
            decided[i] ^= flip;
        }
        return new LongVector(decided, unknown);
    }

    private void decide(LongVector term, int count, long[] decided) {
        long[] flags = term.values();
        boolean[] nulls = term.nulls();
        if (nulls == null) {
            for (int i = 0; i < count; i++) {
                decided[i] |= flags[i] ^ flip;
            }
        } else {
            for (int i = 0; i < count; i++) {
                decided[i] |= (flags[i] ^ flip) & (nulls[i] ? 0 : 1);
            }
        }
    }

    private void decide(LongVector term, int[] rows, int count, long[] decided, boolean @Nullable [] unknown) {
        long[] flags = term.values();
        boolean[] nulls = term.nulls();
        for (int i = 0; i < count; i++) {
            decided[rows[i]] = flags[i] ^ flip;
        }
        for (int i = 0; nulls != null && unknown != null && i < count; i++) {
            if (nulls[i]) {
                decided[rows[i]] = 0;
                unknown[rows[i]] = true;
            }
        }
    }

    private static int sum(long[] flags, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += flags[i];
        }
        return (int) sum;
    }
}
