package dev.troupe.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.job.JobStatus;
import dev.troupe.profile.QueryProgress;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class JobNarratorTest {
    private final StringWriter lines = new StringWriter();
    private final AtomicLong nanos = new AtomicLong();
    private final JobNarrator narrator = new JobNarrator(new PrintWriter(lines), nanos::get);

    @Test
    void tellsEveryStateAndSomeOfTheProgress() {
        at(0, JobStatus.State.WAITING, QueryProgress.NONE);
        at(0, JobStatus.State.RUNNING, QueryProgress.NONE);
        at(1, JobStatus.State.RUNNING, new QueryProgress(100, 800, 0, 4));
        at(2, JobStatus.State.RUNNING, new QueryProgress(200, 800, 1, 4));
        at(5, JobStatus.State.RUNNING, new QueryProgress(201, 800, 1, 4));
        at(6, JobStatus.State.RUNNING, QueryProgress.NONE);
        at(7, JobStatus.State.RUNNING, new QueryProgress(50, 100, 0, 1));
        at(7, JobStatus.State.SUCCEEDED, QueryProgress.NONE);
        assertThat(lines.toString().lines())
                .containsExactly(
                        "Job 1 waits for its turn on here.",
                        "Job 1 is running on here.",
                        "Job 1 is running on here: 25%, 200 of 800 rows, 1 of 4 tasks.",
                        "Job 1 is running on here: 50%, 50 of 100 rows.",
                        "Job 1 succeeded.");
    }

    private void at(int second, JobStatus.State state, QueryProgress progress) {
        nanos.set(TimeUnit.SECONDS.toNanos(second));
        narrator.accept(new JobStatus(
                "1", "app", state, "here", Instant.EPOCH, null, null, JobStatus.NO_EXIT_CODE, "", progress));
    }
}
