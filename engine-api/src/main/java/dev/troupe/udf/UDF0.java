package dev.troupe.udf;

import org.jspecify.annotations.NullUnmarked;

/** A user's function of no arguments. NULL is {@code null}. */
@FunctionalInterface
@NullUnmarked
public interface UDF0<R> extends ScalarFunction {
    /** The result for one row. */
    R call() throws Exception;

    @Override
    default int arity() {
        return 0;
    }

    @Override
    default Object callWith(Object[] values) throws Exception {
        return call();
    }
}
