package dev.troupe.udf;

import org.jspecify.annotations.NullUnmarked;

/** A user's function of one argument. NULL is {@code null}. */
@FunctionalInterface
@NullUnmarked
public interface UDF1<T1, R> extends ScalarFunction {
    /** The result for one row. */
    R call(T1 t1) throws Exception;

    @Override
    default int arity() {
        return 1;
    }

    @Override
    @SuppressWarnings("unchecked")
    default Object callWith(Object[] values) throws Exception {
        return call((T1) values[0]);
    }
}
