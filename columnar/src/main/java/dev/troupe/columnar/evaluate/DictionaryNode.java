package dev.troupe.columnar.evaluate;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.IsNull;
import dev.troupe.columnar.expression.Tentative;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.Dictionary;
import dev.troupe.columnar.vector.DictionaryVector;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.columnar.vector.Vectors;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An expression of one string column, computed once for each entry of the column's dictionary. That happens when the
 * dictionary has come with as many rows as it has entries, so it at most doubles the work if no more rows follow.
 */
final class DictionaryNode implements Node {
    /** The results are not reserved, so their number is bounded. */
    private static final int MOST_ENTRIES = 1 << 15;

    private final Expression expression;
    private final Node column;
    private final Node perRow;
    private final Scope entryScope;
    private final Scratch out = new Scratch();
    private final Scratch redirected = new Scratch();
    private @Nullable Dictionary dictionary;
    private long rowsSeen;

    /** The result for each entry, and then for NULL. */
    private @Nullable Vector results;

    /** Whether it is the result for NULL alone that is NULL, so that the column's flags serve for the result. */
    private boolean keepsNulls;

    DictionaryNode(Expression expression, ColumnRef input, Scope scope) {
        this.expression = expression;
        column = scope.compile(input);
        perRow = scope.compile(expression, false);
        entryScope = new Scope(List.of(input));
    }

    /** The string column that is all that the expression depends on, if unused entries can do it no harm. */
    static @Nullable ColumnRef soleInput(Expression expression) {
        if (expression instanceof ColumnRef || expression instanceof Tentative || expression instanceof IsNull) {
            return null;
        }
        Set<ColumnRef> columns = new HashSet<>();
        expression.forEachColumn(columns::add);
        ColumnRef only = columns.size() == 1 ? columns.iterator().next() : null;
        return only != null
                        && Lane.of(only.type()) == Lane.BYTES
                        && !expression.canFail()
                        && expression.isDeterministic()
                ? only
                : null;
    }

    @Override
    public Vector evaluate(Batch batch) {
        if (!(column.evaluate(batch) instanceof DictionaryVector coded)) {
            return perRow.evaluate(batch);
        }
        if (!coded.dictionary().equals(dictionary)) {
            dictionary = coded.dictionary();
            rowsSeen = 0;
            results = null;
        }
        int size = batch.size();
        int entries = coded.dictionary().size();
        rowsSeen += size;
        if (results == null) {
            if (rowsSeen < entries || entries > MOST_ENTRIES) {
                return perRow.evaluate(batch);
            }
            results = compute(coded.dictionary());
        }
        boolean[] nulls = coded.nulls();
        if (keepsNulls) {
            return Vectors.gather(results, coded.ids(), size, out).withNulls(nulls);
        }
        return Vectors.gather(
                results, nulls == null ? coded.ids() : redirect(coded.ids(), nulls, entries, size), size, out);
    }

    private int[] redirect(int[] ids, boolean[] nulls, int nullId, int size) {
        int[] result = redirected.ids(size);
        for (int i = 0; i < size; i++) {
            result[i] = nulls[i] ? nullId : ids[i];
        }
        return result;
    }

    private Vector compute(Dictionary source) {
        int entries = source.size();
        VectorBuilder builder = VectorBuilder.unreserved(expression.type());
        builder.append(compute(source.entries(), entries), entries);
        boolean makesNulls = builder.vector().nulls() != null;
        builder.append(compute(source.entries().withNulls(new boolean[] {true}), 1), 1);
        Vector all = builder.vector();
        keepsNulls = !makesNulls && all.isNull(entries);
        if (all instanceof BytesVector texts) {
            all = new DictionaryVector(
                    new Dictionary(texts, entries + 1), Vectors.identity(entries + 1), texts.nulls());
        }
        return keepsNulls ? all.withNulls(null) : all;
    }

    private Vector compute(Vector values, int count) {
        entryScope.nextBatch();
        return entryScope.compile(expression, false).evaluate(Batch.of(count, List.of(values)));
    }
}
