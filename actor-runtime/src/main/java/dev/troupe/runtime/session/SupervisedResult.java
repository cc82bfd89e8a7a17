package dev.troupe.runtime.session;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.config.Setting;
import dev.troupe.runtime.ObservedResult;
import dev.troupe.spi.Result;
import java.lang.ref.Cleaner;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * A statement's result as its user holds it. It cancels the statement when its time is up, and a query also once the
 * user can no longer reach it. Nothing in the engine may therefore refer to this object.
 */
final class SupervisedResult extends ObservedResult {
    private static final Cleaner CLEANER = Cleaner.create();

    private final Duration timeout;
    private final Cleaner.Cleanable cleanable;

    /** Completes when there is nothing left to cancel, or exceptionally when time is up. */
    private final CompletableFuture<Void> over = new CompletableFuture<>();

    /**
     * Takes charge of {@code result}.
     *
     * @param timeout zero for none
     * @param isQuery a command, unlike a query, runs to its end whether or not anyone can read its rows
     * @param forget called once the statement needs no more stopping
     */
    SupervisedResult(Result result, Duration timeout, boolean isQuery, Runnable forget) {
        super(result);
        this.timeout = timeout;
        cleanable = CLEANER.register(this, supervise(result, timeout, isQuery, over, forget));
    }

    /** Sets the timer, and returns what to do when the user is done with the result, or has lost it. */
    private static Runnable supervise(
            Result result, Duration timeout, boolean isQuery, CompletableFuture<Void> over, Runnable forget) {
        if (timeout.isPositive()) {
            var _ = over.orTimeout(timeout.toNanos(), TimeUnit.NANOSECONDS).exceptionally(_ -> {
                result.cancel();
                return null;
            });
        }
        return () -> {
            if (isQuery && over.complete(null)) {
                result.cancel();
            }
            if (over.isDone()) {
                forget.run();
            }
        };
    }

    @Override
    protected void ended(boolean exhausted) {
        over.complete(null);
        cleanable.clean();
    }

    @Override
    protected TroupeException failed(TroupeException failure) {
        ended(false);
        return failure.code() == ErrorCode.QUERY_CANCELLED && over.isCompletedExceptionally()
                ? new TroupeException(
                        ErrorCode.QUERY_TIMEOUT,
                        "The statement was cancelled after %,d ms, which is the limit in %s."
                                .formatted(timeout.toMillis(), Setting.QUERY_TIMEOUT.key()))
                : failure;
    }
}
