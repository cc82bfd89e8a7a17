package dev.troupe.runtime.session;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.spi.Result;
import org.jspecify.annotations.Nullable;

/** A request that a command stop. A command that is past its last {@link #check} completes, and says so. Thread-safe. */
final class Cancellation {
    private volatile boolean requested;
    private volatile @Nullable Result query;

    void request() {
        requested = true;
        Result running = query;
        if (running != null) {
            running.cancel();
        }
    }

    /** Has the request, whether it has come or is yet to, stop the query that the command is running. */
    void passOnTo(Result running) {
        query = running;
        if (requested) {
            running.cancel();
        }
    }

    void check() {
        if (requested) {
            throw new TroupeException(ErrorCode.QUERY_CANCELLED, "The statement was cancelled.");
        }
    }
}
