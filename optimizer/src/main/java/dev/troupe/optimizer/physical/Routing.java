package dev.troupe.optimizer.physical;

import dev.troupe.columnar.expression.ColumnRef;
import java.util.List;

/** Which task of a reading stage gets which rows of a stage's output. A single reading task always gets all of them. */
public sealed interface Routing {
    /** The rows are the query's result, and stream to its caller. */
    record Client() implements Routing {}

    /** Every reading task gets every row: a broadcast, or to a single task a gather. */
    record All() implements Routing {}

    /** Rows with equal keys, NULLs too, go to the same task, whichever stage they come from. */
    record Hash(List<ColumnRef> keys) implements Routing {}

    /** Reading task <i>i</i> gets the rows of task <i>i</i>, if there is one. Several stages may read these. */
    record Stay() implements Routing {}
}
