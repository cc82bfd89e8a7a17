package dev.troupe.cli;

import dev.troupe.job.JobStatus;
import dev.troupe.profile.QueryProgress;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Prints a line when a job changes its state, and now and then one on how far its queries have come. */
final class JobNarrator implements Consumer<JobStatus> {
    private static final Duration PAUSE = Duration.ofSeconds(2);

    private final PrintWriter err;
    private final LongSupplier clock;
    private @Nullable JobStatus told;
    private long toldAt;

    /** {@code clock} gives nanoseconds. */
    JobNarrator(PrintWriter err, LongSupplier clock) {
        this.err = err;
        this.clock = clock;
    }

    @Override
    public void accept(JobStatus job) {
        if (told == null || told.state() != job.state() || isWorthALine(told.progress(), job.progress())) {
            err.println(JobReports.sentence(job));
            err.flush();
            told = job;
            toldAt = clock.getAsLong();
        }
    }

    /** However long a query takes, it fills a log with no more than a hundred lines. */
    private boolean isWorthALine(QueryProgress before, QueryProgress now) {
        return now.tasks() > 0
                && (now.percent() != before.percent() || now.rowsToRead() != before.rowsToRead())
                && clock.getAsLong() - toldAt >= PAUSE.toNanos();
    }
}
