package dev.troupe.execution;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.columnar.stream.Poll;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.Dictionary;
import dev.troupe.columnar.vector.DictionaryVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.types.Primitive;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/**
 * Serves a list of rows in batches of uneven size, in every form that a vector can take. Each reader overwrites its
 * last batch, and puts another row's payload under NULLs, so that whoever leans on either gets wrong answers.
 */
final class RowSource implements BatchSource {
    private final List<ColumnRef> columns;
    private final List<List<Object>> rows;
    private final int batchRows;
    private final Random random = new Random(7);
    private final boolean alwaysCoded;
    private volatile CompletableFuture<Void> gate = CompletableFuture.completedFuture(null);
    private volatile boolean polled;
    private volatile boolean closed;
    private int served;

    RowSource(List<ColumnRef> columns, List<List<Object>> rows, int batchRows) {
        this.columns = columns;
        this.rows = rows;
        this.batchRows = batchRows;
        alwaysCoded = rows.size() % 2 == 0;
    }

    /** Blocks readers until the result is completed. */
    CompletableFuture<Void> hold() {
        gate = new CompletableFuture<>();
        return gate;
    }

    boolean wasPolled() {
        return polled;
    }

    boolean isClosed() {
        return closed;
    }

    synchronized int served() {
        return served;
    }

    @Override
    public Reader newReader() {
        List<VectorBuilder> builders = columns.stream()
                .map(column -> VectorBuilder.unreserved(column.type()))
                .toList();
        return () -> {
            polled = true;
            if (!gate.isDone()) {
                return new Poll.Blocked(gate);
            }
            List<List<Object>> run = take();
            List<Vector> vectors = IntStream.range(0, columns.size())
                    .mapToObj(i -> vector(run, i, builders.get(i)))
                    .toList();
            return run.isEmpty() ? Poll.FINISHED : new Poll.Ready(Batch.of(run.size(), vectors));
        };
    }

    @Override
    public int usefulReaders() {
        return Integer.MAX_VALUE;
    }

    @Override
    public void close() {
        closed = true;
    }

    private synchronized List<List<Object>> take() {
        int from = served;
        served = Math.min(rows.size(), from + (random.nextBoolean() ? batchRows : 1 + random.nextInt(batchRows)));
        return rows.subList(from, served);
    }

    private Vector vector(List<List<Object>> run, int column, VectorBuilder builder) {
        int size = run.size();
        boolean[] nulls = new boolean[size];
        boolean anyNull = false;
        builder.clear();
        for (int i = 0; i < size; i++) {
            Object value = run.get(i).get(column);
            nulls[i] = value == null;
            anyNull |= nulls[i];
            builder.appendValue(value == null ? rows.get(i % rows.size()).get(column) : value);
        }
        Vector vector = builder.vector().withNulls(anyNull || size % 5 == 0 ? nulls : null);
        if (vector instanceof BytesVector strings && size > 0 && (alwaysCoded || size % 2 == 0)) {
            VectorBuilder entries = VectorBuilder.unreserved(Primitive.BINARY);
            int[] reversed = IntStream.range(0, size).map(i -> size - 1 - i).toArray();
            entries.append(strings.withNulls(null), reversed, size);
            return new DictionaryVector(
                    new Dictionary((BytesVector) entries.vector(), size), reversed, strings.nulls());
        }
        return size % 3 == 0 ? vector : Vectors.narrow(vector, size);
    }
}
