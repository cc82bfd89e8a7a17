package dev.troupe.execution.aggregate;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.execution.pipeline.Breaker;
import dev.troupe.optimizer.physical.Operator;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates its input. The result has the keys, then for each aggregation its states or its column, by phase.
 *
 * <p>Each thread fills a {@link GroupTable} of its own. Afterwards the groups are cut into {@link Partitions}, and the
 * readers of the result merge one partition each at a time.
 */
public final class HashAggregation implements Breaker {
    private final Layout layout;
    private final int batchRows;
    private final Reservation memory;
    private final List<GroupTable> tables = new CopyOnWriteArrayList<>();

    private HashAggregation(Layout layout, int batchRows, Reservation memory) {
        this.layout = layout;
        this.batchRows = batchRows;
        this.memory = memory;
    }

    /**
     * Starts an aggregation.
     *
     * @param input the columns of the batches to come, in order
     * @param memory the operator's own account, which it closes
     */
    public static Breaker open(
            Operator.HashAggregate operator, List<ColumnRef> input, int batchRows, Reservation memory) {
        return new HashAggregation(new Layout(operator, input), batchRows, memory);
    }

    @Override
    public Writer newWriter() {
        GroupTable table = layout.newInputTable(memory);
        tables.add(table);
        return new Writer() {
            @Override
            public @Nullable CompletionStage<?> write(Batch batch) {
                table.add(batch);
                return null;
            }

            @Override
            public void finish() {
                if (tables.size() > 1 && !layout.isPartial()) {
                    table.prepareToMerge();
                }
            }
        };
    }

    @Override
    public void finish() {
        if (tables.isEmpty()) {
            tables.add(layout.newInputTable(memory));
        }
    }

    @Override
    public BatchSource result() {
        return new GroupSource(layout, Partitions.of(List.copyOf(tables), !layout.isPartial()), batchRows, memory);
    }

    @Override
    public void close() {
        tables.clear();
        memory.close();
    }
}
