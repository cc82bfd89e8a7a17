package dev.troupe.storage.snapshot;

import dev.troupe.columnar.domain.Domain;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.storage.table.ColumnStatistics;
import dev.troupe.storage.table.Split;
import dev.troupe.storage.table.Table;
import dev.troupe.types.StructType;
import java.util.List;
import java.util.Map;

/**
 * A snapshot under the name that a query knows it by.
 *
 * @param analyzed by column name, what {@code ANALYZE} found in these very files
 */
public record FileTable(String name, Snapshot snapshot, Map<String, ColumnStatistics> analyzed) implements Table {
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
        ColumnStatistics measured = analyzed.get(schema().field(column).name());
        return measured != null ? measured : snapshot.estimate(column);
    }

    @Override
    public Batch sample() {
        return snapshot.sample();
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
