package dev.troupe.udf;

import java.io.Serializable;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** The code of {@code mapPartitions} and {@code foreachPartition}, as the engine calls it. */
public interface PartitionFunction extends Serializable {
    /** The results for one partition, which may read further rows as they are taken. The arrays are the function's to keep. */
    Iterator<?> callWith(Iterator<@Nullable Object[]> rows) throws Exception;
}
