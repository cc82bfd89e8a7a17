package dev.troupe.runtime.session;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import dev.troupe.spi.Result;
import dev.troupe.syntax.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The statements of a session that have not ended, so that closing the session can stop them. Thread-safe. */
final class RunningStatements implements AutoCloseable {
    private final Set<Result> results = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    void requireOpen() {
        if (closed) {
            throw new TroupeException(ErrorCode.SESSION_CLOSED, "The session has been closed.");
        }
    }

    synchronized int count() {
        return results.size();
    }

    /** Starts a statement by calling {@code starter}, which does not wait. */
    synchronized Result start(Statement statement, Settings settings, Supplier<Result> starter) {
        requireOpen();
        Result result = starter.get();
        results.add(result);
        // No limit, however short, may stand in the way of lifting it.
        boolean exempt = statement instanceof Statement.SetSetting || statement instanceof Statement.ResetSettings;
        return new SupervisedResult(
                result,
                exempt ? Duration.ZERO : settings.get(Setting.QUERY_TIMEOUT),
                statement instanceof Statement.Query,
                () -> results.remove(result));
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        List<Result> open = List.copyOf(results);
        // All are told before any is waited for.
        open.forEach(Result::cancel);
        open.forEach(Result::close);
        results.clear();
    }
}
