package dev.troupe.cli;

import dev.troupe.job.JobStatus;
import dev.troupe.job.Jobs;
import dev.troupe.profile.QueryProgress;
import dev.troupe.text.TextTable;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/** What the commands print about jobs. */
final class JobReports {
    private static final List<String> COLUMNS =
            List.of("id", "name", "state", "exit code", "submitted", "seconds", "node");
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss").withZone(ZoneId.systemDefault());

    private JobReports() {}

    static TextTable table(List<JobStatus> jobs) {
        TextTable table = new TextTable(COLUMNS, _ -> false, 0);
        jobs.forEach(job -> table.add(List.of(
                job.id(),
                job.name(),
                job.state().name(),
                job.exitCode() == JobStatus.NO_EXIT_CODE ? "" : Integer.toString(job.exitCode()),
                TIME.format(job.submitted()),
                seconds(job),
                job.node())));
        return table;
    }

    /** How the job stands, in a line. */
    static String sentence(JobStatus job) {
        String after = seconds(job).isEmpty() ? "" : " after " + seconds(job) + " s";
        String state = switch (job.state()) {
            case WAITING -> "waits for its turn on " + job.node();
            case RUNNING -> "is running on " + job.node() + progress(job.progress());
            case SUCCEEDED -> "succeeded" + after;
            case FAILED ->
                "failed" + after
                        + (job.exitCode() == JobStatus.NO_EXIT_CODE ? "" : " with exit code " + job.exitCode());
            case CANCELLED -> "was stopped" + after;
            case LOST -> "was lost" + after;
        };
        return "Job %s %s. %s".formatted(job.id(), state, job.note()).strip();
    }

    /** Streams the job's output as the bytes that it is, and returns the job's exit code. */
    static int follow(Jobs jobs, String id, PrintWriter err) {
        JobStatus end = jobs.follow(id, standardOutput(), standardError(), new JobNarrator(err, System::nanoTime));
        return end.exitCode() == JobStatus.NO_EXIT_CODE ? 1 : end.exitCode();
    }

    static OutputStream standardOutput() {
        return new FileOutputStream(FileDescriptor.out);
    }

    static OutputStream standardError() {
        return new FileOutputStream(FileDescriptor.err);
    }

    private static String progress(QueryProgress progress) {
        return progress.tasks() == 0 ? "" : ": " + progress.percent() + "%" + ProgressBar.amounts(progress, ", ");
    }

    private static String seconds(JobStatus job) {
        return job.duration()
                .map(time -> String.format(Locale.ROOT, "%.1f", time.toMillis() / 1e3))
                .orElse("");
    }
}
