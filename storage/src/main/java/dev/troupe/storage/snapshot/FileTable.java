package dev.troupe.storage.snapshot;

import dev.troupe.columnar.domain.Domain;
import dev.troupe.storage.table.ColumnStatistics;
import dev.troupe.storage.table.Split;
import dev.troupe.types.StructType;
import java.util.List;
import java.util.Map;

/** Files that are read in place, under the name that a query knows them by. */
public record FileTable(String name, Snapshot snapshot) implements SnapshotTable {
    @Override
    public StructType schema() {
        return snapshot.schema();
    }

    @Override
    public long rowCount() {
        return snapshot.rowCount();
    }

    @Override
    public ColumnStatistics statistics(int column) {
        return snapshot.estimate(column);
    }

    @Override
    public List<Split> splits(Map<Integer, Domain> domains) {
        return List.copyOf(snapshot.splits(domains));
    }

    @Override
    public String toString() {
        return name;
    }
}
