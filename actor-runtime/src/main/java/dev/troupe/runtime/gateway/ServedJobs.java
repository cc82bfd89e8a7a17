package dev.troupe.runtime.gateway;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.job.JobStatus;
import dev.troupe.runtime.job.JobRunner;
import java.util.ArrayList;
import java.util.List;

/** Answers one connection's requests about jobs. Thread-safe. */
final class ServedJobs {
    private final JobRunner runner;
    private final List<String> attached = new ArrayList<>();
    private boolean closed;

    ServedJobs(JobRunner runner) {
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
        };
    }

    synchronized void close() {
        closed = true;
        attached.forEach(runner::abandon);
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
