package dev.troupe.storage.load;

import dev.troupe.storage.files.FormatOptions;
import dev.troupe.storage.table.TableLayout;
import dev.troupe.types.StructType;
import java.util.Map;

/** Tells the workers what to do with the rows of a {@link Load}: plain data. */
public sealed interface Destination {
    /** The columns that the sink gets. */
    StructType schema();

    /** If it is bucketed, by positions in {@link #schema}, all rows of a bucket are given to one task. */
    default TableLayout layout() {
        return TableLayout.UNBUCKETED;
    }

    /** New files, under names of their own, in {@code directory}. */
    record NewFiles(StructType schema, String format, String directory, Map<String, String> options)
            implements Destination {
        FormatOptions checkedOptions() {
            return FormatOptions.forWriting(format, options);
        }
    }

    /** Statistics of each column. */
    record Summary(StructType schema) implements Destination {}
}
