package dev.troupe.execution.rows;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.stream.BatchSink;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.execution.pipeline.Context;
import dev.troupe.execution.pipeline.Job;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Collects rows from many threads into one batch, so that a row can be named by its number. Each batch is first copied
 * as it comes, into arrays of its own size: nothing grows, and the final arrays are allocated once.
 */
public final class RowStore implements BatchSink.Writer {
    /** Leaves room for a hash table of twice as many slots. */
    private static final int MOST_ROWS = 1 << 29;

    /** Up to so many rows, a store takes more without coming near its limit. */
    public static final int ROOMY_ROWS = MOST_ROWS / 2;

    private final Context context;
    private final List<StoredColumn> columns;
    private final Deque<Integer> batchSizes = new ArrayDeque<>();
    private long size;

    public RowStore(List<? extends Expression> columns, Context context) {
        this.context = context;
        this.columns = columns.stream()
                .map(column -> new StoredColumn(column.type(), context.memory()))
                .toList();
    }

    /** Copies a batch. Batches keep the order in which they were added. Thread-safe. */
    public void add(Batch batch) {
        StoredColumn.Piece[] pieces = new StoredColumn.Piece[columns.size()];
        Arrays.setAll(pieces, i -> columns.get(i).copy(batch.column(i), batch.size()));
        synchronized (this) {
            size += batch.size();
            batchSizes.add(batch.size());
            if (size > MOST_ROWS) {
                throw new TroupeException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "One join or sort on one node cannot hold more than " + MOST_ROWS + " rows.");
            }
            for (int i = 0; i < pieces.length; i++) {
                columns.get(i).add(pieces[i]);
            }
        }
    }

    /** Removes the oldest batch, if there is any. Thread-safe. */
    public synchronized @Nullable Batch poll() {
        Integer rows = batchSizes.poll();
        if (rows == null) {
            return null;
        }
        size -= rows;
        return Batch.of(rows, columns.stream().map(StoredColumn::removeFirst).toList());
    }

    public synchronized long size() {
        return size;
    }

    /** The memory that it takes, besides what is held now, to assemble the rows and then to work on them. */
    public synchronized long bytesToCome(int workBytesPerRow) {
        long growth = 0;
        long all = 0;
        long widest = 0;
        for (StoredColumn column : columns) {
            long whole = column.wholeBytes(size);
            growth += Math.max(0, whole - column.pieceBytes());
            all += whole;
            widest = Math.max(widest, whole);
        }
        // Each thread has one column twice at a time.
        return growth + Math.max(Math.min(all, widest * context.threads()), size * workBytesPerRow);
    }

    /** Whether it is near the most rows that it can number, or the most bytes of a column. */
    public synchronized boolean isCrowded() {
        return size > ROOMY_ROWS || columns.stream().anyMatch(StoredColumn::isCrowded);
    }

    /** Like {@link #assemble}, on this thread. */
    public Batch assembleAtOnce() {
        columns.forEach(column -> column.assembler((int) size).runToEnd());
        return whole();
    }

    private Batch whole() {
        return Batch.of((int) size, columns.stream().map(StoredColumn::whole).toList());
    }

    /** Joins the copies up, once all have been added, and goes on with the result, which threads may share. */
    public Job assemble(Function<Batch, Job> next) {
        int rows = (int) size;
        return new Job.Parallel(
                        columns.size(),
                        context.threadsFor(size),
                        i -> columns.get(i).assembler(rows))
                .then(() -> next.apply(whole()));
    }

    /** A store is the writer of all threads at once. */
    @Override
    public @Nullable CompletionStage<?> write(Batch batch) {
        add(batch);
        return null;
    }

    @Override
    public void finish() {}
}
