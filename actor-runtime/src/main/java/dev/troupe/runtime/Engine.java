package dev.troupe.runtime;

import dev.troupe.config.Settings;
import dev.troupe.optimizer.physical.StagedPlan;
import dev.troupe.spi.Result;
import dev.troupe.storage.Storage;

/** One node's engine, with the actors and threads that run queries. Several sessions may share it. Thread-safe. */
public final class Engine implements AutoCloseable {
    /** Plans a query for a number of workers. It runs on a thread that may block, and may throw. */
    public interface Planning {
        StagedPlan plan(int workers);
    }

    private Engine() {}

    /** Starts an embedded engine: with no port, or with {@code troupe.nodes} above 1 as a cluster over loopback. */
    public static Engine start(Settings settings) {
        throw new UnsupportedOperationException();
    }

    /** The storage of this node, on which its queries are planned. */
    public Storage storage() {
        throw new UnsupportedOperationException();
    }

    /** How many workers are up. */
    public int workers() {
        throw new UnsupportedOperationException();
    }

    /**
     * Spawns a driver for one query, and returns at once. When the result has ended, failed or been closed, no task
     * of the query is still at work on a node that can be reached.
     */
    public Result run(Planning planning, Settings settings) {
        throw new UnsupportedOperationException();
    }

    /** Cancels running queries and stops every thread that the engine started. */
    @Override
    public void close() {}
}
