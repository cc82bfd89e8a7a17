package dev.troupe.columnar.evaluate;

import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vectors;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Finds the rows of batches for which a predicate is true. It belongs to one thread.
 *
 * <p>Each conjunct reads only the rows that the ones before it have left. Neighbours that cannot fail change places as
 * batches go by, so that those that remove the most rows for their time, decoding included, come first.
 */
public final class Selector {
    private static final int BATCHES_PER_ORDERING = 8;
    private static final Comparator<Conjunct> BEST_FIRST = Comparator.<Conjunct>comparingInt(conjunct -> conjunct.group)
            .thenComparingDouble(Conjunct::nanosPerRemovedRow);

    private final Scope scope;
    private final Conjunct[] conjuncts;
    private final Scratch lists = new Scratch();
    private int[] rows = {};
    private int batches;

    /** Prepares for batches that have the columns {@code input}, in order. */
    public Selector(Expression predicate, List<ColumnRef> input) {
        scope = new Scope(input);
        Compiler compiler = new Compiler(scope, true);
        List<Expression> terms = Between.pairUp(And.conjuncts(predicate));
        conjuncts = new Conjunct[terms.size()];
        int group = 0;
        for (int i = 0; i < conjuncts.length; i++) {
            Expression term = terms.get(i);
            int fixed = term.canFail() || !term.isDeterministic() ? 1 : 0;
            conjuncts[i] = new Conjunct(compiler.guarded(term), group + fixed);
            group += 2 * fixed;
        }
    }

    /** Returns how many rows pass. {@link #rows} lists them until the next call. */
    public int select(Batch input) {
        scope.nextBatch();
        int count = input.size();
        int[] kept = lists.ids(count);
        rows = Vectors.identity(count);
        long start = System.nanoTime();
        for (int i = 0; i < conjuncts.length && count > 0; i++) {
            Conjunct conjunct = conjuncts[i];
            int left = Selections.whereTrue(conjunct.test.evaluate(input, rows, count), rows, count, kept);
            long end = System.nanoTime();
            conjunct.nanos += end - start;
            conjunct.removed += count - left;
            start = end;
            rows = kept;
            count = left;
        }
        if (++batches == BATCHES_PER_ORDERING) {
            reorder();
        }
        return count;
    }

    /** The rows that passed, ascending. */
    public int[] rows() {
        return rows;
    }

    private void reorder() {
        batches = 0;
        Arrays.sort(conjuncts, BEST_FIRST);
        for (Conjunct conjunct : conjuncts) {
            // Old measurements fade, since the data changes and the JIT warms up.
            conjunct.nanos -= conjunct.nanos / 4;
            conjunct.removed -= conjunct.removed / 4;
        }
    }

    private static final class Conjunct {
        final Guarded test;

        /** Conjuncts move only within their group. */
        final int group;

        long nanos;
        long removed;

        Conjunct(Guarded test, int group) {
            this.test = test;
            this.group = group;
        }

        double nanosPerRemovedRow() {
            return removed == 0 ? Double.POSITIVE_INFINITY : (double) nanos / (double) removed;
        }
    }
}
