package dev.troupe.shuffle;

import org.jspecify.annotations.Nullable;

/** One feed as its reader sees it, whichever node holds it. Thread-safe. */
interface Inlet {
    /** The next block if it is at hand. Throws if the feed cannot be had. */
    @Nullable
    Block take();

    /** Whether every block has been taken. */
    boolean isExhausted();

    default void close() {}
}
