package dev.troupe.optimizer.physical;

/** Which of a scan's splits each task of its stage gets. A single task always gets all of them. */
public sealed interface Deal {
    /** Runs of neighbouring splits, with about as many rows in each. */
    record Runs() implements Deal {}

    /**
     * Each bucket goes to its owner.
     *
     * @param count the table's count of buckets, or a divisor of it, into which its buckets are then folded
     */
    record Buckets(int count) implements Deal {}

    /** Every task gets every split. */
    record Everywhere() implements Deal {}
}
