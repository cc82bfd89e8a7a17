package dev.troupe.storage.load;

import dev.troupe.storage.files.FormatOptions;
import dev.troupe.types.StructType;
import java.util.Map;

/** Tells the workers what to do with the rows of a {@link Load}: plain data. */
public sealed interface Destination {
    /** The columns that the sink gets. */
    StructType schema();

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
