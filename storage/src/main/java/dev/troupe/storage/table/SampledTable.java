package dev.troupe.storage.table;

import dev.troupe.columnar.domain.Domain;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.types.StructType;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** About {@code share} of a table's rows: whole splits, evenly spaced, and at least one. */
public record SampledTable(Table table, double share) implements Table {
    @Override
    public String name() {
        return table.name();
    }

    @Override
    public StructType schema() {
        return table.schema();
    }

    @Override
    public long rowCount() {
        return (long) Math.ceil(table.rowCount() * share);
    }

    @Override
    public ColumnStatistics statistics(int column) {
        return table.statistics(column);
    }

    @Override
    public Batch sample() {
        return table.sample();
    }

    @Override
    public List<Split> splits(Map<Integer, Domain> domains) {
        List<Split> all = table.splits(domains);
        int count = Math.min(all.size(), Math.max(1, (int) Math.ceil(all.size() * share)));
        return IntStream.range(0, count)
                .mapToObj(i -> all.get((int) ((i + 0.5) * all.size() / count)))
                .toList();
    }
}
