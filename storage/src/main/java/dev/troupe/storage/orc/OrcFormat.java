package dev.troupe.storage.orc;

import dev.troupe.columnar.domain.Domain;
import dev.troupe.columnar.memory.MemoryBudget;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.storage.table.FileIdentity;
import dev.troupe.storage.table.FileSummary;
import dev.troupe.storage.table.ScanRequest;
import dev.troupe.storage.table.Split;
import dev.troupe.types.StructField;
import java.util.List;
import java.util.Map;

/** One node's reader of ORC files, with the footers, indexes and columns that it has cached. Thread-safe. */
public final class OrcFormat implements AutoCloseable {
    /** A reader that keeps up to {@code cacheBytes} of decoded columns. */
    public OrcFormat(MemoryBudget budget, long cacheBytes) {}

    public FileSummary summary(FileIdentity file) {
        throw new UnsupportedOperationException();
    }

    /** The file's rows, less stripes that lie outside {@code domains}, which are keyed by position in {@code columns}. */
    public List<Split.FileRows> splits(FileIdentity file, List<StructField> columns, Map<Integer, Domain> domains) {
        throw new UnsupportedOperationException();
    }

    /** A split of any length may be read, provided that it starts at a multiple of a row group within its stripe. */
    public BatchSource scan(ScanRequest request, List<Split.FileRows> splits, Reservation memory) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void close() {}
}
