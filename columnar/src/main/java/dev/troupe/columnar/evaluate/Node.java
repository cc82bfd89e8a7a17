package dev.troupe.columnar.evaluate;

import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Vector;

/** A compiled expression. Its result is valid until it is next called. */
interface Node {
    Vector evaluate(Batch batch);
}
