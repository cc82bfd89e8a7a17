package dev.troupe.columnar.evaluate;

import dev.troupe.columnar.expression.Case;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;

/** {@code CASE}: each condition sees the rows that no earlier one took, and each result the rows that its own took. */
final class CaseNode implements Node {
    private final Guarded[] conditions;
    private final Guarded[] results;
    private final Guarded otherwise;
    private final Merger merger;
    private final Scratch lists = new Scratch();

    CaseNode(Case choice, Compiler compiler) {
        conditions = compiler.guarded(
                choice.branches().stream().map(Case.When::condition).toList());
        results = compiler.guarded(
                choice.branches().stream().map(Case.When::result).toList());
        otherwise = compiler.guarded(choice.otherwise());
        merger = new Merger(choice);
    }

    @Override
    public Vector evaluate(Batch batch) {
        int size = batch.size();
        int[] open = Vectors.identity(size);
        int count = size;
        int[] taken = lists.starts(size);
        merger.start(size);
        for (int i = 0; i < conditions.length && count > 0; i++) {
            Vector condition = conditions[i].evaluate(batch, open, count);
            int matches = Selections.whereTrue(condition, open, count, taken);
            if (matches == size) {
                return results[i].evaluate(batch);
            }
            if (matches > 0) {
                count = Selections.where(condition, true, true, open, count, lists.ids(size));
                open = lists.ids(size);
                merger.put(results[i].evaluate(batch, taken, matches), taken, matches);
            }
        }
        if (count == size) {
            return otherwise.evaluate(batch);
        }
        if (count > 0) {
            merger.put(otherwise.evaluate(batch, open, count), open, count);
        }
        return merger.result();
    }
}
