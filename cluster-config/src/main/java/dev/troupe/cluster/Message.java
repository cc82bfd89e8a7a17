package dev.troupe.cluster;

/** A message that may travel between nodes. Akka hands these to the {@link Codec}. */
public interface Message {}
