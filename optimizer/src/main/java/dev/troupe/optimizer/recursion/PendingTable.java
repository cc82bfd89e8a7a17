package dev.troupe.optimizer.recursion;

import dev.troupe.columnar.domain.Domain;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.storage.table.ColumnStatistics;
import dev.troupe.storage.table.Table;
import java.util.List;
import java.util.Map;

/** Rows that do not exist yet. {@link Fixpoints} or the session's cache puts them in place of each scan before anything asks about the data. */
public sealed interface PendingTable extends Table permits Recursion, LastLevel, CachedRows {
    @Override
    default long rowCount() {
        throw pending();
    }

    @Override
    default ColumnStatistics statistics(int column) {
        throw pending();
    }

    @Override
    default Batch sample() {
        throw pending();
    }

    @Override
    default List<dev.troupe.storage.table.Split> splits(Map<Integer, Domain> domains) {
        throw pending();
    }

    private IllegalStateException pending() {
        return new IllegalStateException(name() + " has not been computed");
    }
}
