package dev.troupe.job;

import java.io.OutputStream;
import java.util.List;
import java.util.function.Consumer;

/**
 * The jobs of a cluster, through a connection to one of its gateways. Thread-safe.
 *
 * {@snippet :
 * try (Jobs jobs = Troupe.builder().jobs("troupe://host:7070")) {
 *     JobStatus job = jobs.submit(JobSpec.jar(Path.of("app.jar")).mainClass("app.Main").arguments("2026"));
 *     int exitCode = jobs.follow(job.id(), System.out, System.err).exitCode();
 * }
 * }
 */
public interface Jobs extends AutoCloseable {
    /** Sends the files that the node lacks, and returns once it has accepted the job. */
    JobStatus submit(JobSpec job);

    /** The jobs that the cluster remembers, the newest first. */
    List<JobStatus> list();

    JobStatus status(String id);

    /** Copies what the job has printed so far. */
    JobStatus logs(String id, OutputStream out, OutputStream err);

    /** Copies what the job has printed and goes on to print, and returns when it has ended. */
    default JobStatus follow(String id, OutputStream out, OutputStream err) {
        return follow(id, out, err, _ -> {});
    }

    /** Like {@link #follow(String, OutputStream, OutputStream)}, and tells {@code progress} the status whenever its state or its progress has changed. */
    JobStatus follow(String id, OutputStream out, OutputStream err, Consumer<JobStatus> progress);

    /** Stops the job unless it has ended, and returns when it has. */
    JobStatus cancel(String id);

    /** Disconnects, which cancels the jobs that were submitted here and are not detached. */
    @Override
    void close();
}
