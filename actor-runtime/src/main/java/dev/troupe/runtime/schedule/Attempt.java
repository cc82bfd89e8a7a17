package dev.troupe.runtime.schedule;

/** One run of a task, numbered from 1. Only a task's latest counts. */
public record Attempt(TaskId task, int number) {}
