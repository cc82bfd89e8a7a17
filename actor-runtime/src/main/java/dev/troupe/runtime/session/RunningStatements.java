package dev.troupe.runtime.session;

import dev.troupe.ErrorCode;
import dev.troupe.Row;
import dev.troupe.TroupeException;
import dev.troupe.profile.QueryProgress;
import dev.troupe.spi.Result;
import dev.troupe.types.StructType;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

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
    synchronized Result start(Supplier<Result> starter) {
        requireOpen();
        Result result = starter.get();
        results.add(result);
        return new Tracked(result);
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

    private final class Tracked implements Result {
        private final Result result;

        Tracked(Result result) {
            this.result = result;
        }

        @Override
        public StructType schema() {
            return result.schema();
        }

        @Override
        public @Nullable Row next() {
            Row row = result.next();
            if (row == null) {
                results.remove(result);
            }
            return row;
        }

        @Override
        public QueryProgress progress() {
            return result.progress();
        }

        @Override
        public void cancel() {
            result.cancel();
        }

        @Override
        public void close() {
            result.close();
            results.remove(result);
        }
    }
}
