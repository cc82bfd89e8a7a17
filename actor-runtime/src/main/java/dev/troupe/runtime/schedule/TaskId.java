package dev.troupe.runtime.schedule;

/** One task of a query: its stage, and which of that stage's tasks it is. */
public record TaskId(int stage, int index) {}
