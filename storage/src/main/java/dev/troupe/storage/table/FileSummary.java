package dev.troupe.storage.table;

import dev.troupe.columnar.domain.Domain;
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
    public record ColumnSummary(long nullCount, Range bounds, long totalBytes) {
        public static final ColumnSummary UNKNOWN = new ColumnSummary(-1, Range.ALL, -1);

        /** Whether any of the {@code rows} that this summarizes may be in {@code domain}. */
        public boolean mayHold(Domain domain, long rows) {
            return (nullCount != 0 && domain.nullAllowed()) || (nullCount != rows && domain.overlaps(bounds));
        }

        /** Whether all rows are surely in {@code domain}, so that no finer statistics could rule any out. */
        public boolean liesWithin(Domain domain) {
            Domain possible = new Domain(List.of(bounds), nullCount != 0);
            return possible.intersect(domain).equals(possible);
        }
    }
}
