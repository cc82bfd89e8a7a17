package dev.troupe.udf;

import java.io.Serializable;
import java.util.Iterator;
import org.jspecify.annotations.NullUnmarked;

/** Makes any number of values of one. */
@FunctionalInterface
@NullUnmarked
public interface FlatMapFunction<T, R> extends Serializable {
    /** The results for one row. */
    Iterator<R> call(T value) throws Exception;
}
