package dev.troupe.runtime.gateway;

import dev.troupe.job.JobStatus;
import dev.troupe.runtime.job.Submission;
import java.util.List;

/** What a client asks about jobs. Each is answered by a {@link JobStatus}, unless it says otherwise. */
sealed interface JobRequest extends Request {
    /** Unless it is detached, the job ends with the connection. */
    record Submit(Submission job, boolean detached) implements JobRequest {}

    /** Answered by a {@link Listing}. */
    record ListJobs() implements JobRequest {}

    record GetJob(String id) implements JobRequest {}

    /** Answered by a {@link JobOutput}. */
    record ReadOutput(String id, long outOffset, long errOffset) implements JobRequest {}

    record CancelJob(String id) implements JobRequest {}

    /** The connection's statements are those of this job. Answered by {@link Request.Done}. */
    record WorkFor(String id) implements JobRequest {}

    record Listing(List<JobStatus> jobs) {}
}
