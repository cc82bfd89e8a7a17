package dev.troupe.jdbc;

import dev.troupe.ErrorCode;
import dev.troupe.Row;
import dev.troupe.TroupeException;
import dev.troupe.spi.Result;
import dev.troupe.types.StructType;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A running statement that is cancelled when its time is up. */
final class TimedResult implements RowSupply {
    private final Result result;
    private final int timeoutSeconds;
    /** Completes with whether the time ran out before the statement ended. */
    private final CompletableFuture<Boolean> timedOut = new CompletableFuture<>();

    @SuppressWarnings("FutureReturnValueIgnored")
    TimedResult(Result result, int timeoutSeconds) {
        this.result = result;
        this.timeoutSeconds = timeoutSeconds;
        if (timeoutSeconds > 0) {
            timedOut.completeOnTimeout(true, timeoutSeconds, TimeUnit.SECONDS).thenAccept(late -> {
                if (late) {
                    result.cancel();
                }
            });
        }
    }

    StructType schema() throws SQLException {
        return await(result::schema);
    }

    @Override
    public @Nullable Row next() throws SQLException {
        return this.<@Nullable Row>await(result::next);
    }

    void cancel() {
        result.cancel();
    }

    @Override
    public void close() {
        timedOut.complete(false);
        result.close();
    }

    private <T extends @Nullable Object> T await(Supplier<T> step) throws SQLException {
        try {
            return step.get();
        } catch (TroupeException e) {
            close();
            throw e.code() == ErrorCode.QUERY_CANCELLED && timedOut.join()
                    ? new SQLTimeoutException(
                            "The statement ran for more than " + timeoutSeconds + " s.", e.sqlState(), e)
                    : Errors.of(e);
        }
    }
}
