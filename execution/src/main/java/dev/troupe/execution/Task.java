package dev.troupe.execution;

import dev.troupe.optimizer.physical.Stage;
import java.util.concurrent.CompletionStage;

/** One stage's share of work on one node. */
public final class Task {
    private Task() {}

    /** Starts the task and returns at once: all work, setting up too, happens on the compute threads. */
    public static Task start(Stage stage, TaskEnvironment environment) {
        throw new UnsupportedOperationException();
    }

    /**
     * Completes once no thread works for the task any more and all that it held is free: normally after the output
     * has been finished, and otherwise with a {@link dev.troupe.TroupeException}.
     */
    public CompletionStage<Void> completion() {
        throw new UnsupportedOperationException();
    }

    /** Stops the task at its next batch, also if it is blocked. Any thread may call this, at any time. */
    public void cancel() {
        throw new UnsupportedOperationException();
    }
}
