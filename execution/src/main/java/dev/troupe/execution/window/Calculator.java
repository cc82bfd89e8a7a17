package dev.troupe.execution.window;

import dev.troupe.columnar.vector.Vector;

/** Computes one column for one thread, which takes the batches of a segment in order. */
interface Calculator {
    /** Prepares for the batches of a segment. */
    default void enter(Segment segment) {}

    /** The values of a batch, valid until the next call. */
    Vector compute(Places places);
}
