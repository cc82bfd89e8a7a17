package dev.troupe.storage.scan;

import dev.troupe.columnar.memory.MemoryBudget;
import dev.troupe.storage.cache.ColumnCache;

/** What a node keeps between scans of columnar files, whatever their format. */
public record ScanCaches(MemoryBudget budget, ColumnCache columns, MetadataCache metadata, BufferPool buffers)
        implements AutoCloseable {
    /** Metadata and idle buffers are bounded, not reserved: each gets this much, or a sixteenth of the budget if less. */
    private static final long MOST_UNRESERVED_BYTES = 64L << 20;

    /** Caches that keep up to {@code columnBytes} of decoded columns. */
    public static ScanCaches of(MemoryBudget budget, long columnBytes) {
        long unreserved = Math.min(MOST_UNRESERVED_BYTES, budget.limit() / 16);
        return new ScanCaches(
                budget,
                new ColumnCache(budget, columnBytes),
                new MetadataCache(unreserved),
                new BufferPool(unreserved));
    }

    @Override
    public void close() {
        columns.close();
    }
}
