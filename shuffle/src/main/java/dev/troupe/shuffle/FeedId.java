package dev.troupe.shuffle;

/** Names one partition of an output. */
public record FeedId(OutputId output, int partition) {}
