package dev.troupe.execution.aggregate;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.stream.BatchSink;
import dev.troupe.execution.pipeline.Context;
import dev.troupe.execution.rows.Slice;
import dev.troupe.execution.spill.SpillPartitions;
import dev.troupe.execution.spill.SpilledRows;
import java.util.List;

/** The groups of the tables that had to make room, on disk in partitions. Thread-safe. */
final class SpilledGroups {
    private final int depth;
    private final int batchRows;
    private final SpillPartitions partitions;

    SpilledGroups(Layout layout, int depth, Context context) {
        this.depth = depth;
        batchRows = context.batchRows();
        partitions = new SpillPartitions(layout.groupRow(), layout.groupKeys(), depth, context);
    }

    /** Whether an aggregation's tables have room to double, as arrays do when they grow. */
    static boolean fitInMemory(Reservation tables) {
        return tables.tryPledge(tables.bytes());
    }

    /** Writes a table's groups, and closes it. */
    void take(GroupTable table) {
        try (table) {
            if (table.size() > 0) {
                BatchSink.Writer writer = partitions.newWriter();
                Slice slice = new Slice();
                for (int from = 0; from < table.size(); from += batchRows) {
                    writer.write(slice.of(table.groupRows(), from, Math.min(batchRows, table.size() - from)));
                }
                writer.finish();
            }
        }
    }

    /** One partition, in which a key may come many times. */
    record Part(SpilledRows rows, int depth) {}

    List<Part> parts() {
        return partitions.all().stream()
                .filter(rows -> !rows.blocks().isEmpty())
                .map(rows -> new Part(rows, depth))
                .toList();
    }
}
