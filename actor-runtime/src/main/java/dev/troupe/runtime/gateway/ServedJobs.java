package dev.troupe.runtime.gateway;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.job.JobStatus;
import dev.troupe.profile.QueryProgress;
import dev.troupe.runtime.job.JobRunner;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Answers one connection's requests about jobs. Thread-safe. */
final class ServedJobs {
    private final JobRunner runner;
    private final Supplier<QueryProgress> progress;
    private final List<String> attached = new ArrayList<>();
    private boolean closed;

    /** {@code progress} is that of the connection's own statements. */
    ServedJobs(JobRunner runner, Supplier<QueryProgress> progress) {
        this.progress = progress;
        this.runner = runner;
    }

    Object handle(JobRequest request) {
        return switch (request) {
            case JobRequest.Submit submit -> submit(submit);
            case JobRequest.ListJobs() ->
                new JobRequest.Listing(runner.history().list());
            case JobRequest.GetJob(String id) -> runner.history().status(id);
            case JobRequest.ReadOutput(String id, long out, long err) ->
                runner.history().output(id, out, err);
            case JobRequest.CancelJob(String id) -> runner.history().cancel(id);
            case JobRequest.WorkFor(String id) -> {
                runner.watch(id, progress);
                yield new Request.Done();
            }
        };
    }

    synchronized void close() {
        closed = true;
        attached.forEach(runner::abandon);
        runner.unwatch(progress);
    }

    private synchronized JobStatus submit(JobRequest.Submit request) {
        if (closed) {
            throw new TroupeException(ErrorCode.SESSION_CLOSED, "The session has been closed.");
        }
        JobStatus status = runner.submit(request.job());
        if (!request.detached()) {
            attached.add(status.id());
        }
        return status;
    }
}
