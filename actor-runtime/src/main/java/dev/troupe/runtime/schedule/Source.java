package dev.troupe.runtime.schedule;

/** One partition of one task's output. */
public record Source(TaskId task, int partition) {}
