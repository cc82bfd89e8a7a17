package dev.troupe.execution.operator;

import dev.troupe.columnar.evaluate.Selector;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.execution.filter.DynamicFilter;
import dev.troupe.execution.filter.Tester;
import dev.troupe.execution.rows.Subset;
import java.util.List;

/** One test of rows, for one thread. */
public interface Sieve {
    /** A lazy view of the rows that pass, or the batch itself if all do. */
    Batch apply(Batch batch);

    static Sieve of(Expression predicate, List<ColumnRef> columns) {
        Selector selector = new Selector(predicate, columns);
        Subset subset = new Subset();
        return batch -> {
            int count = selector.select(batch);
            return subset.of(batch, selector.rows(), count);
        };
    }

    static Sieve of(DynamicFilter filter, int column) {
        Tester tester = new Tester();
        Scratch passed = new Scratch();
        Subset subset = new Subset();
        return batch -> {
            int[] rows = passed.ids(batch.size());
            return subset.of(batch, rows, tester.select(filter.members(), batch.column(column), batch.size(), rows));
        };
    }
}
