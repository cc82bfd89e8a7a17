package dev.troupe.optimizer.recursion;

import dev.troupe.Row;
import dev.troupe.optimizer.plan.Query;
import dev.troupe.storage.table.Table;
import dev.troupe.types.StructType;
import java.util.List;
import java.util.Optional;

/** Runs the queries of a recursion, which have no {@link PendingTable}, and keeps their rows. */
public interface RowKeeper {
    /** The query's rows, unless they do not fit in memory beside those that are kept already. */
    Optional<List<Row>> inMemory(Query query);

    /** An empty store for rows of these types. */
    Store newStore(StructType schema);

    /** Rows in files that every node can read. */
    interface Store {
        /** Adds the query's rows, and returns a table of just those. */
        Table add(Query query);

        Table all();
    }
}
