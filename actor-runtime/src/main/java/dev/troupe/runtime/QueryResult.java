package dev.troupe.runtime;

import akka.actor.typed.ActorRef;
import dev.troupe.ErrorCode;
import dev.troupe.Row;
import dev.troupe.TroupeException;
import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.columnar.stream.Poll;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.profile.QueryProgress;
import dev.troupe.runtime.profile.MeasuredResult;
import dev.troupe.runtime.profile.Measurements;
import dev.troupe.types.StructType;
import java.util.Collections;
import java.util.Iterator;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** The reader's end of a query. Its {@link Driver} tells it how far things are; the rows come straight from the shuffle. */
final class QueryResult implements MeasuredResult {
    /** The rows of one attempt of the last stage. {@code next} completes if the driver gives it up, with what will follow. */
    record Connection(BatchSource source, BatchSource.Reader reader, CompletableFuture<Socket> next) {}

    /** Where a connection is to come. */
    record Socket(CompletableFuture<Connection> connection) {}

    private final CompletableFuture<ActorRef<Driver.Command>> driver = new CompletableFuture<>();
    private final CompletableFuture<StructType> schema = new CompletableFuture<>();

    /** Empty for success. It completes when no worker has anything of the query left. */
    private final CompletableFuture<Optional<TroupeException>> outcome = new CompletableFuture<>();

    private volatile boolean failing;
    private volatile @Nullable TroupeException abortedWith;

    private volatile Handover handover = Handover.DIRECT;
    private volatile @Nullable Measurements measurements;
    private volatile QueryProgress progress = QueryProgress.NONE;

    /** The driver's own: where its next connection goes. */
    private CompletableFuture<Connection> socket = new CompletableFuture<>();

    // The reader's own.
    private CompletableFuture<Connection> connection = socket;
    private Iterator<Row> rows = Collections.emptyIterator();
    private boolean exhausted;

    static TroupeException engineStopped() {
        return new TroupeException(
                ErrorCode.SESSION_CLOSED,
                "The engine has stopped: it was closed, or its node lost contact with most of its cluster.");
    }

    void drivenBy(ActorRef<Driver.Command> actor) {
        driver.complete(actor);
    }

    void planned(StructType columns, Handover way) {
        handover = way;
        schema.complete(columns);
    }

    Connection connect(BatchSource source) {
        Connection made = new Connection(source, source.newReader(), new CompletableFuture<>());
        socket.complete(made);
        return made;
    }

    /** All rows will come again, through another connection. */
    void disconnect(Connection old) {
        socket = new CompletableFuture<>();
        old.next().complete(new Socket(socket));
    }

    void measured(Measurements run) {
        measurements = run;
    }

    void advanced(QueryProgress now) {
        progress = now;
    }

    /** Reads past all rows, and tells how the query ran. */
    Measurements drain() {
        Row row;
        do {
            row = next();
        } while (row != null);
        return Objects.requireNonNull(measurements);
    }

    /** The query has failed, so no more rows should be read, but its workers have yet to stop. */
    void failing() {
        failing = true;
    }

    void end(@Nullable TroupeException failure) {
        if (failure != null) {
            failing = true;
        }
        handover.close();
        outcome.complete(Optional.ofNullable(failure));
    }

    /** Completes once the query has ended, in whatever way. */
    CompletionStage<?> ended() {
        return outcome;
    }

    @Override
    public StructType schema() {
        if (!schema.isDone()) {
            await(schema);
        }
        if (!schema.isDone()) {
            throw failure();
        }
        return schema.join();
    }

    @Override
    public @Nullable Row next() {
        while (!exhausted || rows.hasNext()) {
            if (failing) {
                throw failure();
            }
            if (rows.hasNext()) {
                return rows.next();
            }
            try {
                advance();
            } catch (RuntimeException | OutOfMemoryError e) {
                abort(TroupeException.from(e));
            }
        }
        return null;
    }

    @Override
    public QueryProgress progress() {
        if (driver.isDone() && !outcome.isDone()) {
            driver.join().tell(new Driver.Inquire());
        }
        return progress;
    }

    @Override
    public @Nullable Measurements measurements() {
        return measurements;
    }

    @Override
    public void cancel() {
        abort(new TroupeException(ErrorCode.QUERY_CANCELLED, "The query was cancelled."));
    }

    @Override
    public void close() {
        if (!outcome.isDone()) {
            cancel();
            outcome.join();
        }
    }

    private void advance() {
        if (!connection.isDone()) {
            await(connection);
            return;
        }
        Connection current = connection.join();
        if (current.next().isDone()) {
            connection = current.next().join().connection();
            handover.startOver();
            return;
        }
        switch (poll(current)) {
            case Poll.Ready(Batch batch) ->
                rows = handover.accept(batch, schema.join()).iterator();
            case Poll.Blocked(CompletionStage<?> until) ->
                await(CompletableFuture.anyOf(until.toCompletableFuture(), current.next()));
            case Poll.Finished() -> {
                rows = handover.finish().iterator();
                driver.join().tell(new Driver.Drained(current));
                await(outcome);
                exhausted = !failing;
            }
        }
    }

    private Poll poll(Connection current) {
        try {
            return current.reader().poll();
        } catch (TroupeException e) {
            driver.join().tell(new Driver.ResultBroken(current, e));
            return new Poll.Blocked(current.next());
        }
    }

    private void abort(TroupeException reason) {
        if (!failing) {
            abortedWith = reason;
            failing = true;
        }
        var _ = driver.thenAccept(actor -> actor.tell(new Driver.Abort(reason)));
    }

    /** Waits for {@code event} or the end of the query. An interrupt cancels the query. */
    private void await(CompletionStage<?> event) {
        try {
            CompletableFuture.anyOf(event.toCompletableFuture(), outcome).get();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            cancel();
        } catch (ExecutionException e) {
            throw TroupeException.from(e);
        }
    }

    /** Waits until the workers have stopped. The query may have succeeded just before it was aborted. */
    private TroupeException failure() {
        return outcome.join().orElseGet(() -> Objects.requireNonNull(abortedWith));
    }
}
