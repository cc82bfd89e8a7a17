package dev.troupe.columnar.evaluate;

import dev.troupe.columnar.expression.Case;
import dev.troupe.columnar.function.kernel.Flags;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import org.jspecify.annotations.Nullable;

/** A {@code CASE} of integers whose parts are so cheap that it computes them for all rows, and then picks without a branch. */
final class BlendNode implements Node {
    /** Each branch costs a pass over all rows, however few are left to it. */
    private static final int MOST_BRANCHES = 4;

    private final Node[] conditions;
    private final Node[] results;
    private final Node otherwise;
    private final Scratch masks = new Scratch();
    private final Scratch out = new Scratch();

    BlendNode(Case choice, Compiler compiler) {
        conditions = choice.branches().stream()
                .map(branch -> compiler.always(branch.condition()))
                .toArray(Node[]::new);
        results = choice.branches().stream()
                .map(branch -> compiler.always(branch.result()))
                .toArray(Node[]::new);
        otherwise = compiler.always(choice.otherwise());
    }

    /** All rows reach the first condition anyway, so that may cost anything. */
    static boolean suits(Case choice) {
        return Lane.of(choice.type()) == Lane.LONG
                && choice.branches().size() <= MOST_BRANCHES
                && choice.children().stream().skip(1).allMatch(Guarded::isCheap);
    }

    @Override
    public Vector evaluate(Batch batch) {
        int size = batch.size();
        LongVector result = (LongVector) otherwise.evaluate(batch);
        for (int i = conditions.length - 1; i >= 0; i--) {
            long[] taken = whereTrue((LongVector) conditions[i].evaluate(batch), size);
            LongVector branch = (LongVector) results[i].evaluate(batch);
            result = new LongVector(
                    blend(taken, branch.values(), result.values(), size, out.longs(size)),
                    blend(taken, branch.nulls(), result.nulls(), size));
        }
        return result;
    }

    /** 1 for each row where the condition is true, and otherwise 0. */
    private long[] whereTrue(LongVector condition, int count) {
        long[] flags = condition.values();
        boolean[] nulls = condition.nulls();
        if (nulls == null) {
            return flags;
        }
        long[] taken = masks.longs(count);
        for (int i = 0; i < count; i++) {
            taken[i] = flags[i] & (nulls[i] ? 0 : 1);
        }
        return taken;
    }

    private static long[] blend(long[] taken, long[] chosen, long[] others, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = others[i] ^ ((others[i] ^ chosen[i]) & -taken[i]);
        }
        return out;
    }

    private boolean @Nullable [] blend(
            long[] taken, boolean @Nullable [] chosen, boolean @Nullable [] others, int count) {
        if (chosen == null && others == null) {
            return null;
        }
        boolean[] nulls = Flags.copy(others, count, out);
        boolean[] replacing = Flags.copy(chosen, count, masks);
        for (int i = 0; i < count; i++) {
            nulls[i] = taken[i] == 0 ? nulls[i] : replacing[i];
        }
        return nulls;
    }
}
