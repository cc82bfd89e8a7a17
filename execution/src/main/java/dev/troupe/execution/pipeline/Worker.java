package dev.troupe.execution.pipeline;

/** Work for one thread at a time, in steps of about a batch. Between steps it may be paused, moved or abandoned. */
public interface Worker {
    Progress step();
}
