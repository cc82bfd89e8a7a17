package dev.troupe.columnar.evaluate;

import dev.troupe.columnar.expression.Coalesce;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;

/** {@code coalesce}: each value sees the rows where all earlier ones are NULL. */
final class CoalesceNode implements Node {
    private final Guarded[] values;
    private final Merger merger;
    private final Scratch lists = new Scratch();

    CoalesceNode(Coalesce coalesce, Compiler compiler) {
        values = compiler.guarded(coalesce.values());
        merger = new Merger(coalesce);
    }

    @Override
    public Vector evaluate(Batch batch) {
        int size = batch.size();
        int[] open = Vectors.identity(size);
        int count = size;
        merger.start(size);
        for (int i = 0; i < values.length && count > 0; i++) {
            Vector value = values[i].evaluate(batch, open, count);
            boolean[] nulls = value.nulls();
            if (nulls == null && count == size) {
                return value;
            }
            merger.put(value, open, count);
            count = nulls == null ? 0 : Selections.whereNull(nulls, true, open, count, lists.ids(size));
            open = lists.ids(size);
        }
        return merger.result();
    }
}
