package dev.troupe.runtime.session;

import dev.troupe.ErrorCode;
import dev.troupe.Row;
import dev.troupe.TroupeException;
import dev.troupe.profile.QueryProgress;
import dev.troupe.runtime.profile.MeasuredResult;
import dev.troupe.runtime.profile.Measurements;
import dev.troupe.spi.Result;
import dev.troupe.types.StructType;
import java.util.Comparator;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A request that a command stop. A command that is past its last {@link #check} completes, and says so. Thread-safe. */
final class Cancellation {
    private volatile boolean requested;
    private volatile @Nullable MeasuredResult query;

    /** Of the queries before the present one. */
    private volatile @Nullable Measurements longest;

    private volatile Runnable stopOutside = () -> {};

    /** Has the request also stop what the command is waiting for outside the engine. */
    void alsoStop(Runnable stop) {
        stopOutside = stop;
        check();
    }

    void request() {
        requested = true;
        stopOutside.run();
        Result running = query;
        if (running != null) {
            running.cancel();
        }
    }

    /** Has the request, whether it has come or is yet to, stop the query that the command is running. */
    void passOnTo(MeasuredResult running) {
        longest = measurements();
        query = running;
        if (requested) {
            running.cancel();
        }
    }

    QueryProgress progress() {
        Result running = query;
        return running == null ? QueryProgress.NONE : running.progress();
    }

    /** Of the command's longest query so far. */
    @Nullable
    Measurements measurements() {
        MeasuredResult running = query;
        return Stream.of(longest, running == null ? null : running.measurements())
                .filter(Objects::nonNull)
                .max(Comparator.comparingLong(Measurements::runningNanos))
                .orElse(null);
    }

    /** The same rows. Cancelling or closing them is also this request, which stops any queries that their planning runs. */
    MeasuredResult requestedThrough(MeasuredResult result) {
        return new MeasuredResult() {
            @Override
            public QueryProgress progress() {
                return result.progress();
            }

            @Override
            public @Nullable Measurements measurements() {
                return result.measurements();
            }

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
