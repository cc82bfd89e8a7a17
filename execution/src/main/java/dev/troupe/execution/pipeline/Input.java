package dev.troupe.execution.pipeline;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.stream.BatchSink;
import java.util.List;
import java.util.function.Function;

/**
 * An operator's input, which has not run yet and need not run at all.
 *
 * @param producer gives the job that sends all of its rows along a route
 */
public record Input(List<ColumnRef> columns, double estimatedRows, Function<Route, Job> producer) {
    public Job into(Route route) {
        return producer.apply(route);
    }

    /** Writes all rows to {@code sink}, and finishes it. If there are none, the sink is never asked for a writer. */
    public Job drainInto(BatchSink sink) {
        return into(Route.to(sink::newWriter)).then(() -> Job.run(sink::finish));
    }

    /** The same rows, with only the columns {@code wanted}. */
    public Input picking(List<ColumnRef> wanted) {
        return new Input(wanted, estimatedRows, route -> into(route.picking(wanted, columns)));
    }
}
