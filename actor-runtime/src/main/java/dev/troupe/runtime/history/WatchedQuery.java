package dev.troupe.runtime.history;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.profile.QueryProfile;
import dev.troupe.profile.QueryProgress;
import dev.troupe.runtime.ObservedResult;
import dev.troupe.runtime.profile.MeasuredResult;
import dev.troupe.runtime.profile.Profiler;
import dev.troupe.spi.Result;
import dev.troupe.text.Secrets;
import dev.troupe.types.StructType;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One statement in a {@link QueryHistory}. No text that it gives out holds a secret of the statement. Thread-safe. */
public final class WatchedQuery {
    public enum State {
        RUNNING,
        FINISHED,
        FAILED,
        CANCELLED
    }

    private static final int MOST_TEXT_CHARS = 16_000;
    private static final int MOST_DETAIL_CHARS = 1_000;

    /** What only a running statement holds on to. */
    private record Live(MeasuredResult result, Secrets secrets) {}

    private record Outcome(
            State state, Duration elapsed, String failure, CompletableFuture<Optional<QueryProfile>> profile) {}

    private final long id;
    private final String text;
    private final Instant started = Instant.now();
    private final long startNanos = System.nanoTime();
    private final Consumer<WatchedQuery> onEnd;
    private final AtomicLong rows = new AtomicLong();

    private volatile @Nullable Live live;
    private volatile @Nullable Outcome outcome;

    WatchedQuery(long id, String sql, MeasuredResult result, Consumer<WatchedQuery> onEnd) {
        this.id = id;
        this.onEnd = onEnd;
        Secrets secrets = Secrets.of(sql);
        text = shortened(secrets.mask(sql), MOST_TEXT_CHARS);
        live = new Live(result, secrets);
    }

    public long id() {
        return id;
    }

    public String text() {
        return text;
    }

    public Instant started() {
        return started;
    }

    /** Those that its reader has taken. */
    public long rows() {
        return rows.get();
    }

    public State state() {
        return Optional.ofNullable(outcome).map(Outcome::state).orElse(State.RUNNING);
    }

    public Duration elapsed() {
        return Optional.ofNullable(outcome)
                .map(Outcome::elapsed)
                .orElseGet(() -> Duration.ofNanos(System.nanoTime() - startNanos));
    }

    /** Empty unless it has failed. */
    public String failure() {
        return Optional.ofNullable(outcome).map(Outcome::failure).orElse("");
    }

    public QueryProgress progress() {
        return Optional.ofNullable(live).map(now -> now.result().progress()).orElse(QueryProgress.NONE);
    }

    /** Empty if nothing was planned. For a command that runs several queries, that of the longest. */
    public Optional<QueryProfile> profile() {
        Live now = live;
        return now != null
                ? profileOf(now)
                : Objects.requireNonNull(outcome).profile().join();
    }

    /** Returns at once. The statement's own client gets the error {@code QUERY_CANCELLED}. */
    public void cancel() {
        Optional.ofNullable(live).ifPresent(now -> now.result().cancel());
    }

    Result reader(Result result) {
        return new ObservedResult(result) {
            @Override
            protected void described(StructType schema) {
                if (schema.size() == 0) {
                    ended(true);
                }
            }

            @Override
            protected void advanced() {
                rows.lazySet(rows.get() + 1);
            }

            @Override
            protected void ended(boolean exhausted) {
                end(exhausted ? State.FINISHED : State.CANCELLED, null);
            }

            @Override
            protected TroupeException failed(TroupeException failure) {
                if (failure.code() == ErrorCode.QUERY_CANCELLED) {
                    end(State.CANCELLED, null);
                } else {
                    end(State.FAILED, failure);
                }
                return failure;
            }
        };
    }

    /** The first outcome stands. The reader does not wait for the profile, which replaces the far larger plan. */
    private synchronized void end(State state, @Nullable TroupeException failure) {
        Live last = live;
        if (last != null) {
            // The place of a failure is left out: it quotes a part of the text, in which a secret may no longer be
            // recognized.
            String message = failure == null
                    ? ""
                    : "[" + failure.code() + "] " + last.secrets().mask(failure.problem());
            outcome = new Outcome(
                    state,
                    elapsed(),
                    shortened(message, MOST_TEXT_CHARS),
                    CompletableFuture.supplyAsync(() -> profileOf(last), Thread::startVirtualThread));
            live = null;
            onEnd.accept(this);
        }
    }

    private static Optional<QueryProfile> profileOf(Live live) {
        return Optional.ofNullable(live.result().measurements())
                .map(run -> Profiler.of(run, words -> shortened(live.secrets().mask(words), MOST_DETAIL_CHARS)));
    }

    /** Leaves out the middle, since the description of a join ends with its strategy. */
    private static String shortened(String text, int most) {
        return text.length() <= most
                ? text
                : text.substring(0, most / 2) + " … " + text.substring(text.length() - most / 2);
    }
}
