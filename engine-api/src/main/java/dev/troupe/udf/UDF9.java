package dev.troupe.udf;

import org.jspecify.annotations.NullUnmarked;

/** A user's function of nine arguments. NULL is {@code null}. */
@FunctionalInterface
@NullUnmarked
public interface UDF9<T1, T2, T3, T4, T5, T6, T7, T8, T9, R> extends ScalarFunction {
    /** The result for one row. */
    R call(T1 t1, T2 t2, T3 t3, T4 t4, T5 t5, T6 t6, T7 t7, T8 t8, T9 t9) throws Exception;

    @Override
    default int arity() {
        return 9;
    }

    @Override
    @SuppressWarnings("unchecked")
    default Object callWith(Object[] values) throws Exception {
        return call(
                (T1) values[0],
                (T2) values[1],
                (T3) values[2],
                (T4) values[3],
                (T5) values[4],
                (T6) values[5],
                (T7) values[6],
                (T8) values[7],
                (T9) values[8]);
    }
}
