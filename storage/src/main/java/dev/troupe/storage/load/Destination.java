package dev.troupe.storage.load;

import dev.troupe.storage.table.FileSpec;
import dev.troupe.storage.table.TableLayout;
import dev.troupe.syntax.TableDefinition;
import dev.troupe.types.StructType;
import java.util.List;

/** Tells the workers what to do with the rows of a {@link Load}: plain data. */
public sealed interface Destination {
    /** The columns that the sink gets. */
    StructType schema();

    /** If it is bucketed, by positions in {@link #schema}, all rows of a bucket are given to one task. */
    default TableLayout layout() {
        return TableLayout.UNBUCKETED;
    }

    /** New files at or, if they are partitioned, below {@code directory}. Each has a name of its own, which starts with {@code prefix}. */
    record NewFiles(FileSpec spec, TableLayout layout, String directory, String prefix) implements Destination {
        @Override
        public StructType schema() {
            return spec.schema();
        }
    }

    /** Rows that are held to the columns of {@code table} on their way to its files. */
    record TableRows(String table, NewFiles files, Purpose purpose) implements Destination {
        @Override
        public StructType schema() {
            return files.schema();
        }

        @Override
        public TableLayout layout() {
            if (purpose != Purpose.COMPACTION || files.layout() instanceof TableLayout.Bucketed) {
                return files.layout();
            }
            // Only so that all rows of a partition reach one task.
            List<Integer> partitionColumns = files.spec().partitionColumns();
            return new TableLayout.Bucketed(
                    partitionColumns,
                    partitionColumns.isEmpty() ? 1 : TableDefinition.Layout.Hash.DEFAULT_BUCKETS,
                    List.of());
        }
    }

    /** Why rows are written to a table. */
    enum Purpose {
        /** They are new to it, and are tallied for its statistics. */
        NEW_ROWS,
        /** As new rows, but with one more column that is not stored: what each row adds to the count that the load reports. */
        CHANGED_ROWS,
        /** They only move to other files, or the table's statistics do not follow writes. */
        PLAIN,
        /** They move to as few files as can be: a task's threads take turns at one writer. */
        COMPACTION
    }

    /** Statistics of each column. */
    record Summary(StructType schema) implements Destination {}
}
