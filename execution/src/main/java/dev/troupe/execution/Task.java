package dev.troupe.execution;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.function.kernel.RowStreams;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.execution.pipeline.Job;
import dev.troupe.execution.pipeline.Scheduler;
import dev.troupe.optimizer.physical.Stage;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;

/** One stage's share of work on one node. */
public final class Task {
    private final Scheduler scheduler;

    private final Tally tally;
    private final Reservation memory;

    private Task(Scheduler scheduler, Tally tally, Reservation memory) {
        this.memory = memory;
        this.tally = tally;
        this.scheduler = scheduler;
    }

    /** Starts the task and returns at once: all work, setting up too, happens on the compute threads. */
    public static Task start(Stage stage, TaskEnvironment environment) {
        Executor compute = RowStreams.within(environment.taskIndex(), environment.taskCount(), environment.compute());
        Tally tally = new Tally(environment.isTimed());
        Reservation memory = environment.budget().open("query");
        return new Task(
                Scheduler.start(Job.defer(() -> StageRun.job(stage, environment, memory, tally)), compute),
                tally,
                memory);
    }

    /**
     * Completes once no thread works for the task any more and all that it held is free: normally after the output
     * has been finished, and otherwise with a {@link TroupeException}.
     */
    public CompletionStage<Void> completion() {
        return scheduler.completion();
    }

    /** What the task has measured, once it has completed normally. */
    public TaskMetrics metrics() {
        return tally.metrics();
    }

    /** The rows of its splits that the task has read or skipped so far. Any thread may call this. */
    public long rowsRead() {
        return tally.rowsRead();
    }

    /** Stops the task at its next batch, also if it is blocked. Any thread may call this, at any time. */
    public void cancel() {
        scheduler.fail(new TroupeException(ErrorCode.QUERY_CANCELLED, "The query was cancelled."));
        memory.abandon();
    }
}
