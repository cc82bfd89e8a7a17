package dev.troupe.storage.table;

import dev.troupe.syntax.TableDefinition;
import java.util.List;

/** How a table's rows are dealt out: plain data. Columns are positions in the table's schema. */
public sealed interface TableLayout {
    TableLayout UNBUCKETED = new Unbucketed();
    TableLayout REPLICATED = new Replicated();

    /** Any row may be anywhere. */
    record Unbucketed() implements TableLayout {}

    /**
     * Each row is in the bucket that {@link dev.troupe.columnar.hash.BucketFunction} gives for its {@code columns}, in
     * that order. A bucket may have no file, or several.
     *
     * @param sortColumns the order within each file: ascending, NULL first. The files of a bucket may overlap
     */
    record Bucketed(List<Integer> columns, int count, List<Integer> sortColumns) implements TableLayout {
        public static final int DEFAULT_COUNT = TableDefinition.Layout.Hash.DEFAULT_BUCKETS;
    }

    /** Every node may read the whole table, so a join with it moves no rows. */
    record Replicated() implements TableLayout {}
}
