package dev.troupe.execution.pipeline;

/** Work for one thread at a time, in steps of about a batch. Between steps it may be paused, moved or abandoned. */
public interface Stepper {
    Progress step();

    /** Does all the work on this thread. It must be work that never waits. */
    default void runToEnd() {
        Progress progress;
        do {
            progress = step();
        } while (!progress.equals(Progress.DONE));
    }
}
