package dev.troupe.runtime.gateway;

import dev.troupe.ErrorCode;
import dev.troupe.Row;
import dev.troupe.TroupeException;
import dev.troupe.profile.QueryProgress;
import dev.troupe.spi.Result;
import dev.troupe.syntax.Statement;
import dev.troupe.types.StructType;
import java.util.Collections;
import java.util.Iterator;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** The result of a statement behind a gateway. The next page is on its way while the present one is read. */
final class RemoteResult implements Result {
    private final Calls calls;
    private final long id;
    private volatile boolean cancelled;
    /** Whether the gateway has let go of the result. */
    private volatile boolean released;

    // The reader's own.
    private CompletableFuture<Wire.Frame> nextPage;
    private @Nullable StructType schema;
    private Iterator<Row> rows = Collections.emptyIterator();
    private boolean last;

    /** Returns once the statement has started, so that a session's statements start in the order of their calls. */
    RemoteResult(Calls calls, Statement statement) {
        this.calls = calls;
        id = calls.nextNumber();
        calls.call(new Request.Execute(id, statement), Request.Done.class);
        nextPage = calls.send(new Request.Fetch(id));
    }

    static TroupeException cancelled() {
        return new TroupeException(ErrorCode.QUERY_CANCELLED, "The query was cancelled.");
    }

    @Override
    public StructType schema() {
        return schema != null ? schema : turnPage();
    }

    @Override
    public @Nullable Row next() {
        while (!rows.hasNext()) {
            if (last) {
                return null;
            }
            turnPage();
        }
        if (cancelled) {
            close();
            throw cancelled();
        }
        return rows.next();
    }

    @Override
    public QueryProgress progress() {
        try {
            return released ? QueryProgress.NONE : calls.call(new Request.GetProgress(id), QueryProgress.class);
        } catch (TroupeException _) {
            // A lost connection is the reader's to report.
            return QueryProgress.NONE;
        }
    }

    @Override
    public void cancel() {
        cancelled = true;
        if (!released) {
            var _ = calls.send(new Request.Cancel(id));
        }
    }

    @Override
    public void close() {
        cancelled = true;
        if (!released) {
            // If the connection is gone, so is the statement.
            calls.send(new Request.Close(id)).handle((_, _) -> true).join();
            released = true;
        }
    }

    /** An interrupt cancels the statement, whose outcome is still awaited. */
    private StructType turnPage() {
        try {
            nextPage.get();
        } catch (InterruptedException _) {
            cancel();
            Thread.currentThread().interrupt();
        } catch (ExecutionException _) {
            // Reported below.
        }
        Request.Page page = Calls.await(nextPage, Request.Page.class);
        schema = page.schema();
        rows = page.rows().iterator();
        last = page.last();
        if (last) {
            released = true;
        } else {
            nextPage = calls.send(new Request.Fetch(id));
        }
        return page.schema();
    }
}
