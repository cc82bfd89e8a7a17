package dev.troupe.udf;

import java.io.Serializable;
import org.jspecify.annotations.NullUnmarked;

/**
 * A user's aggregate function. Rows are folded into buffers on every worker, and the buffers are merged in no fixed order.
 * The SQL types come from the type arguments.
 *
 * @param <I> the argument, or a record with a component for each argument. NULL is {@code null}
 * @param <B> what is kept for a group: a record or another value with a SQL type, or more slowly anything {@link Serializable}
 * @param <O> the result
 */
@NullUnmarked
public abstract class Aggregator<I, B, O> implements Serializable {
    /** A new buffer of no rows. */
    public abstract B zero();

    /** The buffer with one more row. It may change {@code buffer} and return it. */
    public abstract B reduce(B buffer, I input);

    /** The buffer of the rows of both. It may change {@code first} and return it. */
    public abstract B merge(B first, B second);

    /** The result for a group. */
    public abstract O finish(B buffer);
}
