package dev.troupe.columnar.function.nested;

import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.function.kernel.Flags;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.columnar.vector.ArrayVector;
import dev.troupe.columnar.vector.Elements;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The kernel of {@code exists} and {@code forall}. A test that can fail must not see the elements after the one that
 * settles its row, so it goes through the arrays side by side, an index at a time. Any other sees all at once.
 */
final class Quantifier implements Kernel {
    private final LambdaRunner test;
    private final boolean stepwise;
    private final long decisive;
    private final Scratch scratch = new Scratch();

    Quantifier(Call call, long decisive) {
        test = new LambdaRunner(call.lambdas().getFirst());
        stepwise = call.lambdas().getFirst().body().canFail();
        this.decisive = decisive;
    }

    @Override
    public Vector apply(Vector[] arguments, boolean @Nullable [] skipped, int count, Scratch out) {
        ArrayVector arrays = (ArrayVector) arguments[0];
        long[] answers = out.longs(count);
        boolean[] nulls = Flags.copy(arrays.nulls(), count, out);
        Arrays.fill(answers, 0, count, decisive ^ 1);
        int[] open = scratch.ends(count);
        System.arraycopy(Vectors.identity(count), 0, open, 0, count);
        int step = stepwise ? 1 : Integer.MAX_VALUE;
        for (int from = 0, left = count; left > 0; from += step) {
            long most = 0;
            for (int i = 0; i < left; i++) {
                most += Math.min(step, arrays.length(open[i]) - from);
            }
            int size = Elements.checkedCount(most);
            int[] positions = scratch.ids(size);
            int[] owners = scratch.starts(size);
            for (int i = 0, at = 0; i < left; i++) {
                for (int k = 0, taken = Math.min(step, arrays.length(open[i]) - from); k < taken; k++) {
                    positions[at] = arrays.starts()[open[i]] + from + k;
                    owners[at++] = open[i];
                }
            }
            LongVector results = (LongVector) test.apply(
                    List.of(Vectors.gather(arrays.elements(), positions, size, scratch.child(0))),
                    size,
                    owners,
                    arguments);
            for (int i = 0; i < size; i++) {
                int row = owners[i];
                answers[row] = !results.isNull(i) && results.values()[i] == decisive ? decisive : answers[row];
                nulls[row] = answers[row] != decisive && (nulls[row] || results.isNull(i));
            }
            int still = 0;
            for (int i = 0; i < left; i++) {
                open[still] = open[i];
                still += answers[open[i]] != decisive && arrays.length(open[i]) - from > step ? 1 : 0;
            }
            left = still;
        }
        return new LongVector(answers, nulls);
    }
}
