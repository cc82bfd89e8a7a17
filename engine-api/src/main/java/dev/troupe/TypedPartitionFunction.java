package dev.troupe;

import dev.troupe.udf.Closure;
import dev.troupe.udf.ForeachPartitionFunction;
import dev.troupe.udf.MapPartitionsFunction;
import dev.troupe.udf.PartitionFunction;
import java.io.Serializable;
import java.util.Collections;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** The function of {@code mapPartitions} or {@code foreachPartition}, over the columns of rows. */
record TypedPartitionFunction(Serializable adapted, boolean hasResults, TypedValues values)
        implements PartitionFunction, Closure.Adapter {
    @Override
    @SuppressWarnings("unchecked") // Values are decoded to the class that the function was given for.
    public Iterator<?> callWith(Iterator<@Nullable Object[]> rows) throws Exception {
        Iterator<Object> decoded = new Iterator<>() {
            @Override
            public boolean hasNext() {
                return rows.hasNext();
            }

            @Override
            public Object next() {
                return values.of(rows.next());
            }
        };
        if (hasResults) {
            return ((MapPartitionsFunction<Object, ?>) adapted).call(decoded);
        }
        ((ForeachPartitionFunction<Object>) adapted).call(decoded);
        return Collections.emptyIterator();
    }
}
