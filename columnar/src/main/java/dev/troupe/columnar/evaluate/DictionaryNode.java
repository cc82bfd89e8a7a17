package dev.troupe.columnar.evaluate;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Dictionary;
import dev.troupe.columnar.vector.DictionaryVector;
import dev.troupe.columnar.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An expression of one string column, computed once for each entry of the column's dictionary. That happens when the
 * dictionary has come with as many rows as it has entries, so it at most doubles the work if no more rows follow.
 */
final class DictionaryNode implements Node {
    private final Expression expression;
    private final Node column;
    private final Node perRow;
    private final Scope entryScope;

    private @Nullable Dictionary dictionary;
    private long rowsSeen;
    private boolean tried;
    private @Nullable Precomputed results;

    DictionaryNode(Expression expression, ColumnRef input, Scope scope) {
        this.expression = expression;
        column = scope.compile(input);
        perRow = scope.compile(expression, false);
        entryScope = new Scope(List.of(input));
    }

    @Override
    public Vector evaluate(Batch batch) {
        if (!(column.evaluate(batch) instanceof DictionaryVector coded)) {
            return perRow.evaluate(batch);
        }
        if (!coded.dictionary().equals(dictionary)) {
            dictionary = coded.dictionary();
            rowsSeen = 0;
            tried = false;
            results = null;
        }
        int entries = coded.dictionary().size();
        rowsSeen += batch.size();
        if (!tried && rowsSeen >= entries && entries <= Precomputed.MOST_ENTRIES) {
            tried = true;
            results = Precomputed.of(expression, entryScope, coded.dictionary().entries(), entries);
        }
        return results == null ? perRow.evaluate(batch) : results.lookUp(coded.ids(), coded.nulls(), batch.size());
    }
}
