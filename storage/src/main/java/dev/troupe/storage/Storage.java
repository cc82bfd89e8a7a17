package dev.troupe.storage;

import dev.troupe.columnar.memory.MemoryBudget;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.config.Settings;
import dev.troupe.storage.load.Destination;
import dev.troupe.storage.load.ReportingSink;
import dev.troupe.storage.table.ScanRequest;
import dev.troupe.storage.table.Split;
import dev.troupe.storage.table.Table;
import dev.troupe.types.StructType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One node's door to data. It holds the node's caches. Thread-safe; any method may read or write files. */
public final class Storage implements AutoCloseable {
    public Storage(MemoryBudget budget, Settings settings) {}

    /** Lists the files at {@code paths} and reads their footers. With no {@code schema}, the files give it. */
    public Table open(String format, List<String> paths, Map<String, String> options, @Nullable StructType schema) {
        throw new UnsupportedOperationException();
    }

    /** The rows of {@code splits}. Files are opened by the readers, not by this call. */
    public BatchSource scan(ScanRequest request, List<Split> splits, Reservation memory) {
        throw new UnsupportedOperationException();
    }

    /** Where one task puts its share of a {@link Load}. */
    public ReportingSink sink(Destination destination, Reservation memory) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void close() {}
}
