package dev.troupe.execution;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.stream.BatchSink;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;

/** Collects a task's output as rows, and lets a test see each batch and block the writer. */
final class RowSink implements BatchSink {
    private final List<List<Object>> rows = Collections.synchronizedList(new ArrayList<>());
    private List<ColumnRef> columns = List.of();
    private Function<Batch, CompletionStage<?>> onWrite = _ -> null;
    private volatile boolean finished;
    private volatile boolean closed;

    void expect(List<ColumnRef> output) {
        columns = output;
    }

    /** {@code action} returns what the writer is to wait for, or null. */
    void onWrite(Function<Batch, CompletionStage<?>> action) {
        onWrite = action;
    }

    List<List<Object>> rows() {
        return rows;
    }

    boolean isFinished() {
        return finished;
    }

    boolean isClosed() {
        return closed;
    }

    @Override
    public Writer newWriter() {
        return new Writer() {
            @Override
            public CompletionStage<?> write(Batch batch) {
                for (int row = 0; row < batch.size(); row++) {
                    List<Object> values = new ArrayList<>();
                    for (int i = 0; i < batch.width(); i++) {
                        values.add(
                                Values.get(batch.column(i), row, columns.get(i).type()));
                    }
                    rows.add(values);
                }
                return onWrite.apply(batch);
            }

            @Override
            public void finish() {}
        };
    }

    @Override
    public void finish() {
        finished = true;
    }

    @Override
    public void close() {
        closed = true;
    }
}
