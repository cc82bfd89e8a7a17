package dev.troupe.udf;

import java.io.Serializable;
import java.util.Iterator;
import org.jspecify.annotations.NullUnmarked;

/** Does something with the rows of each partition. */
@FunctionalInterface
@NullUnmarked
public interface ForeachPartitionFunction<T> extends Serializable {
    /** Takes one partition. */
    void call(Iterator<T> values) throws Exception;
}
