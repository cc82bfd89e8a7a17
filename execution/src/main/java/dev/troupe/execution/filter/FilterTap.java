package dev.troupe.execution.filter;

import dev.troupe.columnar.evaluate.Evaluator;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.execution.pipeline.Context;
import dev.troupe.execution.pipeline.Job;
import dev.troupe.execution.pipeline.Route;
import dev.troupe.execution.pipeline.Transform;
import dev.troupe.execution.rows.RowStore;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Collects one key of the rows that leave a task, and makes the task's part of a filter from them. */
public final class FilterTap {
    /** With more keys in all, a filter is too large to send to every node. */
    private static final long MOST_ROWS = 1 << 22;

    /** The keys may take a small share of the node's memory. */
    private static final long BUDGET_BYTES_PER_ROW = 256;

    private final Expression key;
    private final int parts;
    private final long mostRows;
    private final Context context;
    private final RowStore store;
    private final AtomicLong rows = new AtomicLong();

    /** A tap for one of so many {@code parts}, on a node with {@code memory} bytes. */
    public FilterTap(Expression key, int parts, long memory, Context context) {
        this.key = key;
        this.parts = parts;
        this.context = context;
        mostRows = Math.min(MOST_ROWS / parts, memory / BUDGET_BYTES_PER_ROW);
        store = new RowStore(List.of(key), context);
    }

    /** A route that leads batches of {@code columns} past this tap into {@code route}. */
    public Route before(Route route, List<ColumnRef> columns) {
        return route.after(() -> {
            Evaluator evaluator = new Evaluator(List.of(key), columns);
            return Transform.of(batch -> {
                if (rows.addAndGet(batch.size()) <= mostRows) {
                    store.add(evaluator.evaluate(batch));
                }
                return batch;
            });
        });
    }

    /** Gives {@code send} the part, unless there were too many rows. */
    public Job finish(Consumer<DynamicFilter> send) {
        return rows.get() > mostRows
                ? Job.nothing()
                : store.assemble(keys ->
                        new FilterBuilder(keys.column(0), keys.size(), key.type(), context).buildPart(parts, send));
    }
}
