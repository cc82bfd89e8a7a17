package dev.troupe.columnar.evaluate;

import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.IsNull;
import dev.troupe.columnar.expression.Tentative;
import dev.troupe.columnar.expression.UserCall;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.Dictionary;
import dev.troupe.columnar.vector.DictionaryVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.columnar.vector.Vectors;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The results of an expression of one column, for each of some values that the column may have and then for NULL. */
final class Precomputed {
    /** The results are not reserved, so their number is bounded. */
    static final int MOST_ENTRIES = 1 << 15;

    private final int entries;
    private final Vector results;

    /** Whether it is the result for NULL alone that is NULL, so that the column's flags serve for the result. */
    private final boolean keepsNulls;

    private final Scratch out = new Scratch();
    private final Scratch redirected = new Scratch();

    private Precomputed(Vector all, int entries, boolean makesNulls) {
        this.entries = entries;
        keepsNulls = !makesNulls && all.isNull(entries);
        Vector coded = all instanceof BytesVector texts
                ? new DictionaryVector(new Dictionary(texts, entries + 1), Vectors.identity(entries + 1), texts.nulls())
                : all;
        results = keepsNulls ? coded.withNulls(null) : coded;
    }

    /** The column that is all that the expression depends on, if nobody can tell that it is computed for other values too. */
    static @Nullable ColumnRef soleInput(Expression expression) {
        if (expression instanceof ColumnRef || expression instanceof Tentative || expression instanceof IsNull) {
            return null;
        }
        Set<ColumnRef> columns = new HashSet<>();
        expression.forEachColumn(columns::add);
        return columns.size() == 1 && expression.isDeterministic() && (!expression.canFail() || isPlain(expression))
                ? columns.iterator().next()
                : null;
    }

    /** Null if the expression fails for one of the values, which may be one that no row has. */
    static @Nullable Precomputed of(Expression expression, Scope scope, Vector values, int count) {
        VectorBuilder builder = VectorBuilder.unreserved(expression.type());
        try {
            builder.append(compute(expression, scope, values, count), count);
            boolean makesNulls = builder.vector().nulls() != null;
            builder.append(compute(expression, scope, values.withNulls(new boolean[] {true}), 1), 1);
            return new Precomputed(builder.vector(), count, makesNulls);
        } catch (TroupeException _) {
            return null;
        }
    }

    /** The result for each row, given which of the values it has. */
    Vector lookUp(int[] ids, boolean @Nullable [] nulls, int size) {
        if (keepsNulls) {
            return Vectors.gather(results, ids, size, out).withNulls(nulls);
        }
        return Vectors.gather(results, nulls == null ? ids : redirect(ids, nulls, size), size, out);
    }

    private int[] redirect(int[] ids, boolean[] nulls, int size) {
        int[] result = redirected.ids(size);
        for (int i = 0; i < size; i++) {
            result[i] = nulls[i] ? entries : ids[i];
        }
        return result;
    }

    /** Whether it runs no user's code, and makes no arrays, which for an unused value might be huge. */
    private static boolean isPlain(Expression expression) {
        return !(expression instanceof UserCall)
                && !(expression instanceof Call call
                        && (call.type().isNested() || !call.lambdas().isEmpty())
                        && call.traits().canFail())
                && expression.children().stream().allMatch(Precomputed::isPlain);
    }

    private static Vector compute(Expression expression, Scope scope, Vector values, int count) {
        scope.nextBatch();
        return scope.compile(expression, false).evaluate(Batch.of(count, List.of(values)));
    }
}
