package dev.troupe.udf;

import java.io.Serializable;
import org.jspecify.annotations.NullUnmarked;

/** Makes one value of another. */
@FunctionalInterface
@NullUnmarked
public interface MapFunction<T, R> extends Serializable {
    /** The result for one row. */
    R call(T value) throws Exception;
}
