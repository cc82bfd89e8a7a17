package dev.troupe.storage.orc.file;

import dev.troupe.columnar.vector.Bytes;
import dev.troupe.storage.scan.MetadataCache;
import dev.troupe.storage.table.FileSummary.ColumnSummary;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where each row group of a column starts in its stripe, and what it holds. It is empty if the writer kept none. */
public record RowIndex(List<long[]> positions, List<ColumnSummary> summaries) implements MetadataCache.Entry {
    static final RowIndex NONE = new RowIndex(List.of(), List.of());

    public boolean isEmpty() {
        return positions.isEmpty();
    }

    @Override
    public long bytes() {
        long bytes = 256;
        for (ColumnSummary summary : summaries) {
            bytes += 256L
                    + length(summary.bounds().low())
                    + length(summary.bounds().high());
        }
        return bytes;
    }

    private static int length(@Nullable Object bound) {
        return bound instanceof Bytes bytes ? bytes.array().length : 0;
    }
}
