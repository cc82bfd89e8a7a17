package dev.troupe.runtime.session;

import dev.troupe.ErrorCode;
import dev.troupe.Row;
import dev.troupe.TroupeException;
import dev.troupe.spi.Result;
import dev.troupe.types.StructType;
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

    /** The same rows. Cancelling or closing them is also this request, which stops any queries that their planning runs. */
    Result requestedThrough(Result result) {
        return new Result() {
            @Override
            public StructType schema() {
                return result.schema();
            }

            @Override
            public @Nullable Row next() {
                return result.next();
            }

            @Override
            public void cancel() {
                request();
                result.cancel();
            }

            @Override
            public void close() {
                request();
                result.close();
            }
        };
    }

    void check() {
        if (requested) {
            throw new TroupeException(ErrorCode.QUERY_CANCELLED, "The statement was cancelled.");
        }
    }
}
