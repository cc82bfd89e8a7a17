package dev.troupe.storage.load;

import dev.troupe.storage.table.ColumnStatistics;
import dev.troupe.types.StructType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An {@code ANALYZE} of at least one column. */
public final class SummaryLoad implements Load {
    /** Keeps what was found. */
    public interface Keeper {
        void keep(long rowCount, Map<String, ColumnStatistics> byColumnName);
    }

    private final StructType columns;
    private final Keeper keeper;

    public SummaryLoad(StructType columns, Keeper keeper) {
        this.columns = columns;
        this.keeper = keeper;
    }

    @Override
    public Destination destination() {
        return new Destination.Summary(columns);
    }

    @Override
    public void commit(List<byte[]> reports) {
        List<ColumnTally> tallies = SummarySink.merge(columns, reports);
        Map<String, ColumnStatistics> statistics = new HashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            statistics.put(columns.field(i).name(), tallies.get(i).statistics());
        }
        keeper.keep(tallies.getFirst().rows(), statistics);
    }

    @Override
    public void close() {}
}
