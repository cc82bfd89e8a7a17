package dev.troupe.shuffle;

/** Names the output of one task, in the whole cluster. */
public record OutputId(long query, int stage, int task) {}
