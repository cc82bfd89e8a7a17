package dev.troupe.execution.join;

import org.jspecify.annotations.Nullable;

/** Leads from a key to the chain of the build rows that have it. */
sealed interface ChainIndex permits CrossIndex, DenseIndex, TaggedIndex {
    /** The end of a chain. */
    int END = -1;

    /**
     * Looks up a batch, and lists the rows that it finds, ascending, each with the head of its chain. An index that
     * was built without chains may leave the heads out.
     */
    void find(Lookup lookup, Pairs found);

    /** For each build row the next in its chain, or null if no chain is longer than one row. */
    int @Nullable [] links();
}
