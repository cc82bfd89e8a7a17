package dev.troupe.udf;

import java.io.Serializable;
import java.util.Iterator;
import org.jspecify.annotations.NullUnmarked;

/** Makes any number of values of those of a partition. */
@FunctionalInterface
@NullUnmarked
public interface MapPartitionsFunction<T, R> extends Serializable {
    /** The results for one partition. */
    Iterator<R> call(Iterator<T> values) throws Exception;
}
