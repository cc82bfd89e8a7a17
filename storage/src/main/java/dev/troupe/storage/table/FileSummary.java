package dev.troupe.storage.table;

import dev.troupe.columnar.domain.Range;
import dev.troupe.types.StructType;
import java.util.List;

/** What a file's footer says. */
public record FileSummary(StructType schema, long rowCount, List<ColumnSummary> columns) {
    /**
     * One column of the file.
     *
     * @param nullCount -1 if unknown
     * @param bounds holds every value other than NULL
     * @param totalBytes the length of all values together, for the bytes lane; otherwise, or if unknown, -1
     */
    public record ColumnSummary(long nullCount, Range bounds, long totalBytes) {}
}
