package dev.troupe.udf;

import java.io.Serializable;
import org.jspecify.annotations.NullUnmarked;

/** Does something with each row. */
@FunctionalInterface
@NullUnmarked
public interface ForeachFunction<T> extends Serializable {
    /** Takes one row. */
    void call(T value) throws Exception;
}
