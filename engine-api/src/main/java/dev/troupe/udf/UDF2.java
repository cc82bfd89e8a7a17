package dev.troupe.udf;

import org.jspecify.annotations.NullUnmarked;

/** A user's function of two arguments. NULL is {@code null}. */
@FunctionalInterface
@NullUnmarked
public interface UDF2<T1, T2, R> extends ScalarFunction {
    /** The result for one row. */
    R call(T1 t1, T2 t2) throws Exception;

    @Override
    default int arity() {
        return 2;
    }

    @Override
    @SuppressWarnings("unchecked")
    default Object callWith(Object[] values) throws Exception {
        return call((T1) values[0], (T2) values[1]);
    }
}
