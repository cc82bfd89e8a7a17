package dev.troupe.runtime.gateway;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.config.Settings;
import dev.troupe.profile.QueryProgress;
import dev.troupe.spi.Backend;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers the requests of one authenticated connection, each on a thread of its own. */
final class ServedSession {
    private static final Logger LOG = LoggerFactory.getLogger(ServedSession.class);
    private static final Request.Done DONE = new Request.Done();

    private final Wire wire;
    private final Backend backend;
    private final IntSupplier workers;
    private final ServedCode code;
    private final ServedJobs jobs;
    private final Executor threads;
    private final Map<Long, ServedResult> results = new ConcurrentHashMap<>();

    private ServedSession(Wire wire, Backend backend, Services services, Executor threads) {
        this.wire = wire;
        this.backend = backend;
        this.workers = services.workers();
        this.code = new ServedCode(services);
        this.jobs = new ServedJobs(services.jobs(), this::progress);
        this.threads = threads;
    }

    /** Serves until the connection ends, which is the exception, and then frees all that the session holds. */
    static void serve(Wire wire, Services services, Executor threads) throws IOException {
        Wire.Frame first = wire.receive();
        ServedSession session;
        try {
            Settings settings =
                    Wire.CODEC.decode(first.bytes(), Request.Open.class).settings();
            session = new ServedSession(wire, services.sessions().apply(settings), services, threads);
        } catch (TroupeException e) {
            wire.send(first.call(), e);
            return;
        }
        try {
            wire.send(first.call(), DONE);
            while (true) {
                Wire.Frame frame = wire.receive();
                threads.execute(() -> session.answer(frame));
            }
        } finally {
            session.close();
        }
    }

    private void answer(Wire.Frame frame) {
        try {
            try {
                wire.send(frame.call(), handle(Wire.CODEC.decode(frame.bytes(), Request.class)));
            } catch (InterruptedException | RuntimeException | Error e) {
                TroupeException failure = TroupeException.from(e);
                if (failure.code() == ErrorCode.INTERNAL_ERROR) {
                    LOG.error("A client's request failed, and its stack trace does not travel to the client", e);
                }
                wire.send(frame.call(), failure);
            }
        } catch (IOException | TroupeException _) {
            // The client cannot be told, so it must not go on waiting.
            wire.close();
        }
    }

    private Object handle(Request request) throws InterruptedException {
        return switch (request) {
            case Request.Open _ -> throw new IllegalStateException("The session is already open");
            case CodeRequest about -> code.handle(about);
            case JobRequest about -> jobs.handle(about);
            case Request.Parse parse -> backend.parse(parse.sql(), parse.parameters());
            case Request.Pin pin -> backend.pin(pin.relation());
            case Request.Analyze analyze -> backend.schema(analyze.relation());
            case Request.GetSettings() -> backend.settings();
            case Request.CountWorkers() -> workers.getAsInt();
            case Request.Execute execute -> execute(execute);
            case Request.Fetch(long result) -> fetch(result);
            case Request.GetProgress(long result) ->
                Optional.ofNullable(results.get(result))
                        .map(ServedResult::progress)
                        .orElse(QueryProgress.NONE);
            case Request.Cancel(long result) -> withResult(result, ServedResult::cancel);
            case Request.Close(long result) ->
                withResult(result, served -> {
                    served.close();
                    results.remove(result);
                });
        };
    }

    /** In step with {@link #close}: a statement is either started before it and stopped by it, or refused. */
    private synchronized Request.Done execute(Request.Execute request) {
        ServedResult result = new ServedResult(backend.execute(request.statement()));
        threads.execute(result::pump);
        results.put(request.result(), result);
        return DONE;
    }

    private Request.Page fetch(long id) throws InterruptedException {
        ServedResult result = results.get(id);
        if (result == null) {
            throw RemoteResult.cancelled();
        }
        boolean more = false;
        try {
            Request.Page page = result.nextPage();
            more = !page.last();
            return page;
        } finally {
            if (!more) {
                results.remove(id);
            }
        }
    }

    private QueryProgress progress() {
        return results.values().stream().map(ServedResult::progress).reduce(QueryProgress.NONE, QueryProgress::plus);
    }

    private Request.Done withResult(long id, Consumer<ServedResult> action) {
        Optional.ofNullable(results.get(id)).ifPresent(action);
        return DONE;
    }

    private synchronized void close() {
        jobs.close();
        results.values().forEach(ServedResult::cancel);
        try {
            backend.close();
        } finally {
            code.close();
        }
    }
}
