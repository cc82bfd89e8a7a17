package dev.troupe.job;

import dev.troupe.profile.QueryProgress;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a job.
 *
 * @param name its main class, or the name of its script
 * @param node the {@code host:port} of the node that runs its driver
 * @param exitCode that of its process; {@link #NO_EXIT_CODE} unless it has ended by itself
 * @param note why it was stopped, if it was
 * @param progress that of the queries which it is running, as of a moment ago
 */
public record JobStatus(
        String id,
        String name,
        State state,
        String node,
        Instant submitted,
        @Nullable Instant started,
        @Nullable Instant ended,
        int exitCode,
        String note,
        QueryProgress progress) {
    public static final int NO_EXIT_CODE = -1;

    public enum State {
        /** Its node runs as many jobs as it may. */
        WAITING,
        RUNNING,
        SUCCEEDED,
        FAILED,
        CANCELLED,
        /** Its node stopped first. */
        LOST;

        public boolean hasEnded() {
            return this != WAITING && this != RUNNING;
        }
    }

    /** How long it has run. Empty if it has not started, or if its node died and so left no time of its end. */
    public Optional<Duration> duration() {
        Instant until = state == State.RUNNING ? Instant.now() : ended;
        return started == null || until == null ? Optional.empty() : Optional.of(Duration.between(started, until));
    }
}
