package dev.troupe.execution;

import dev.troupe.columnar.memory.MemoryBudget;
import dev.troupe.columnar.stream.BatchSink;
import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.config.Settings;
import dev.troupe.execution.filter.FilterPost;
import dev.troupe.storage.Storage;
import dev.troupe.storage.table.Split;
import java.util.List;
import java.util.concurrent.Executor;

/** All that a task needs from the node that runs it. The task closes the sources and the sink that it takes. */
public interface TaskEnvironment {
    /** Which of its stage's tasks this is, from 0. */
    int taskIndex();

    /** How many tasks the stage has. */
    int taskCount();

    Settings settings();

    /** The node's compute threads, first come first served. Work on them yields after a short slice. */
    Executor compute();

    /** How many threads {@link #compute} has. */
    int threads();

    /** The node's budget. The task opens an account, and closes it before it completes. */
    MemoryBudget budget();

    Storage storage();

    /** This task's share of the splits of the scan with this node id. */
    List<Split> splits(int nodeId);

    /** This task's share of a stage's output, with all columns of that stage's root. Each call reads it anew. */
    BatchSource exchange(int stageId);

    FilterPost filters();

    /** Whether to measure the time and the bytes of each operator, besides its rows. */
    boolean isTimed();

    /** Where the root's rows go. Called once. */
    BatchSink output();
}
