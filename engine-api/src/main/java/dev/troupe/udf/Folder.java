package dev.troupe.udf;

import dev.troupe.Row;
import org.jspecify.annotations.Nullable;

/**
 * An {@link Aggregator} as the engine calls it. A buffer is the user's own object while rows are added to it, and travels
 * as a struct. As a scalar function, this takes such a struct, or NULL for no rows, and gives the result.
 */
public interface Folder extends ScalarFunction {
    /** A buffer of no rows. */
    @Nullable
    Object start();

    /** The buffer with one more row of arguments. */
    @Nullable
    Object add(@Nullable Object buffer, Row arguments);

    /** The buffer with the rows of one that was packed. */
    @Nullable
    Object merge(@Nullable Object buffer, Row packed);

    /** The buffer as a value of {@link UserFunction#buffer}. */
    Row pack(@Nullable Object buffer);
}
