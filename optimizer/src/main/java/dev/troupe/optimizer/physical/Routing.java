package dev.troupe.optimizer.physical;

import dev.troupe.columnar.expression.ColumnRef;
import java.util.List;

/** Which task of a reading stage gets which rows of a stage's output. A single reading task always gets all of them. */
public sealed interface Routing {
    /** The rows are the query's result, and stream to its caller. */
    record Client() implements Routing {}

    /** Every reading task gets every row: a broadcast, or to a single task a gather. */
    record All() implements Routing {}

    /**
     * Rows with equal keys, NULLs too, go to the same task, whichever stage they come from.
     *
     * @param buckets if above 0, that task is the one that reads their bucket from a table with so many
     */
    record Hash(List<ColumnRef> keys, int buckets) implements Routing {
        public Hash(List<ColumnRef> keys) {
            this(keys, 0);
        }
    }

    /** Reading task <i>i</i> gets the rows of task <i>i</i>, if there is one. Several stages may read these. */
    record Stay() implements Routing {}
}
