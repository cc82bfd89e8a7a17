package dev.troupe.udf;

import java.io.Serializable;
import org.jspecify.annotations.NullUnmarked;

/** Chooses rows. */
@FunctionalInterface
@NullUnmarked
public interface FilterFunction<T> extends Serializable {
    /** Whether to keep the row. */
    boolean call(T value) throws Exception;
}
