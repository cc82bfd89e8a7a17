package dev.troupe.runtime.session;

import dev.troupe.Row;
import dev.troupe.columnar.memory.Footprint;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.optimizer.plan.Query;
import dev.troupe.optimizer.recursion.RowKeeper;
import dev.troupe.storage.table.Table;
import dev.troupe.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Keeps the rows of one query's recursions until it is closed: within an allowance of the driver's memory, and past that in files. */
final class RecursionRows implements RowKeeper, AutoCloseable {
    /** A row is held as it came and as constants, and planning copies those. */
    private static final int COPIES = 3;

    /** They take one part in so many of the allowance, and leave the rest to the queries that read them. */
    private static final int ALLOWANCE_PARTS = 2;

    /** Rows are booked in lots of this size, and a first lot always has room. */
    private static final long LOT_BYTES = 64 << 10;

    private final CommandQueries queries;
    private final Reservation memory;
    private final Queue<ScratchTable> tables = new ConcurrentLinkedQueue<>();
    private long unbooked;
    private volatile boolean closed;

    RecursionRows(CommandQueries queries) {
        this.queries = queries;
        memory = queries.engine().budget().open("recursion");
    }

    @Override
    public Optional<List<Row>> inMemory(Query query) {
        List<Row> rows = new ArrayList<>();
        Reservation level = memory.child();
        if (queries.readWhile(query, row -> rows.add(row) && book(row, level))) {
            return Optional.of(rows);
        }
        level.close();
        return Optional.empty();
    }

    @Override
    public Store newStore(StructType schema) {
        ScratchTable table = new ScratchTable("recursion", schema, queries);
        tables.add(table);
        return new Store() {
            @Override
            public Table add(Query query) {
                try {
                    return table.add(query);
                } finally {
                    // A cancelled query ends without waiting for its planning.
                    if (closed) {
                        table.discard();
                    }
                }
            }

            @Override
            public Table all() {
                return table.all();
            }
        };
    }

    /** Any thread may call this. */
    @Override
    public void close() {
        closed = true;
        memory.close();
        tables.forEach(ScratchTable::discard);
    }

    private boolean book(Row row, Reservation level) {
        unbooked += COPIES * Footprint.of(row);
        if (unbooked < LOT_BYTES) {
            return true;
        }
        long bytes = unbooked;
        unbooked = 0;
        boolean fits = memory.bytes() + bytes <= memory.allowance() / ALLOWANCE_PARTS;
        if (fits) {
            level.grow(bytes);
        }
        return fits;
    }
}
