package dev.troupe.shuffle;

/** Names something that a node keeps for a query, in the whole cluster. Messages quote the {@code name}. */
public record OutputId(long query, String name) {}
