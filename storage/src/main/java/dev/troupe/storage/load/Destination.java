package dev.troupe.storage.load;

import dev.troupe.storage.table.FileSpec;
import dev.troupe.storage.table.TableLayout;
import dev.troupe.types.StructType;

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
    record TableRows(String table, NewFiles files, boolean tallied) implements Destination {
        @Override
        public StructType schema() {
            return files.schema();
        }

        @Override
        public TableLayout layout() {
            return files.layout();
        }
    }

    /** Statistics of each column. */
    record Summary(StructType schema) implements Destination {}
}
