package dev.troupe.runtime.gateway;

import dev.troupe.Row;
import dev.troupe.TroupeException;
import dev.troupe.profile.QueryProgress;
import dev.troupe.spi.Result;
import dev.troupe.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Reads a result about one page ahead of a client. A thread of its own does the reading, so that a page holds
 * whatever is there, and rows that come slowly do not wait for it to fill.
 */
final class ServedResult {
    private static final long PAGE_BYTES = 1 << 20;
    private static final int VALUE_BYTES = 24;

    private final Result result;
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();
    private @Nullable StructType schema;
    private List<Row> rows = new ArrayList<>();
    private long bytes;
    private boolean announced;
    private boolean ended;
    private boolean closed;
    private @Nullable TroupeException failure;

    ServedResult(Result result) {
        this.result = result;
    }

    /** Runs until the result ends or is closed. */
    void pump() {
        TroupeException outcome = null;
        try (result) {
            begin(result.schema());
            Row row = result.next();
            while (row != null) {
                add(row);
                row = result.next();
            }
        } catch (InterruptedException | RuntimeException | Error e) {
            outcome = TroupeException.from(e);
        }
        end(outcome);
        stopped.complete(null);
    }

    /** Waits for news. The rows before a failure come before it. */
    synchronized Request.Page nextPage() throws InterruptedException {
        while (!ended && (schema == null || (announced && rows.isEmpty()))) {
            wait();
        }
        if (failure != null && (schema == null || (announced && rows.isEmpty()))) {
            throw failure;
        }
        Request.Page page = new Request.Page(Objects.requireNonNull(schema), rows, ended && failure == null);
        announced = true;
        rows = new ArrayList<>();
        bytes = 0;
        notifyAll();
        return page;
    }

    QueryProgress progress() {
        return result.progress();
    }

    /** Stops the statement. The pump no longer waits for the client, and so comes to its end. */
    void cancel() {
        result.cancel();
        synchronized (this) {
            closed = true;
            notifyAll();
        }
    }

    /** Cancels, and waits until the statement has stopped. */
    void close() {
        cancel();
        stopped.join();
    }

    private synchronized void begin(StructType columns) {
        schema = columns;
        notifyAll();
    }

    private synchronized void add(Row row) throws InterruptedException {
        while (bytes >= PAGE_BYTES && !closed) {
            wait();
        }
        if (rows.isEmpty()) {
            notifyAll();
        }
        rows.add(row);
        bytes += size(row);
    }

    private synchronized void end(@Nullable TroupeException outcome) {
        ended = true;
        failure = outcome;
        notifyAll();
    }

    private static long size(Row row) {
        long size = VALUE_BYTES * (1L + row.size());
        for (int i = 0; i < row.size(); i++) {
            Object value = row.get(i);
            size += value instanceof String text ? text.length() : value instanceof byte[] binary ? binary.length : 0;
        }
        return size;
    }
}
