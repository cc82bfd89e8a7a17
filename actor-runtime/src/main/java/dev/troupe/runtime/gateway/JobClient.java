package dev.troupe.runtime.gateway;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.config.Settings;
import dev.troupe.job.JobSpec;
import dev.troupe.job.JobStatus;
import dev.troupe.job.Jobs;
import dev.troupe.optimizer.sql.Scripts;
import dev.troupe.runtime.code.Artifact;
import dev.troupe.runtime.job.JobOutput;
import dev.troupe.runtime.job.Submission;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/** The jobs of a cluster, through the gateway of one of its nodes. */
public final class JobClient implements Jobs {
    private final Calls calls;

    private JobClient(Calls calls) {
        this.calls = calls;
    }

    /** Connects as {@link GatewayClient#connect} does. */
    public static JobClient connect(URI gateway, @Nullable String token, Settings settings) {
        return new JobClient(GatewayClient.open(gateway, token, settings));
    }

    @Override
    public JobStatus submit(JobSpec job) {
        for (Path file : job.files()) {
            if (!Files.isRegularFile(file)) {
                throw new TroupeException(ErrorCode.PATH_NOT_FOUND, "There is no file " + file + ".");
            }
        }
        String name = switch (job.kind()) {
            case JAR -> mainClass(job);
            case SQL -> job.files().getFirst().getFileName().toString();
        };
        List<Artifact> files = job.files().stream().map(calls.uploads()::send).toList();
        if (job.kind() == JobSpec.Kind.SQL) {
            // A file that is no text is better refused here, under its own name.
            Scripts.read(job.files().getFirst());
        }
        Submission submission =
                new Submission(job.kind(), name, files, job.arguments(), job.settings(), job.driverMemory());
        return calls.call(new JobRequest.Submit(submission, job.detached()), JobStatus.class);
    }

    @Override
    public List<JobStatus> list() {
        return calls.call(new JobRequest.ListJobs(), JobRequest.Listing.class).jobs();
    }

    @Override
    public JobStatus status(String id) {
        return calls.call(new JobRequest.GetJob(id), JobStatus.class);
    }

    @Override
    public JobStatus logs(String id, OutputStream out, OutputStream err) {
        // A job that prints without a pause is never caught up with, but soon only trickles in.
        return copy(
                id,
                out,
                err,
                output -> output.isEmpty() || (!output.status().state().hasEnded() && !output.isFull()));
    }

    @Override
    public JobStatus follow(String id, OutputStream out, OutputStream err, Consumer<JobStatus> progress) {
        AtomicReference<@Nullable JobStatus> told = new AtomicReference<>();
        return copy(id, out, err, output -> {
            boolean ended = output.status().state().hasEnded();
            if ((!ended || output.isEmpty()) && !output.status().equals(told.getAndSet(output.status()))) {
                progress.accept(output.status());
            }
            return ended && output.isEmpty();
        });
    }

    @Override
    public JobStatus cancel(String id) {
        return calls.call(new JobRequest.CancelJob(id), JobStatus.class);
    }

    @Override
    public void close() {
        calls.close();
    }

    private JobStatus copy(String id, OutputStream out, OutputStream err, Predicate<JobOutput> isLast) {
        long outOffset = 0;
        long errOffset = 0;
        try {
            while (true) {
                JobOutput output = calls.call(new JobRequest.ReadOutput(id, outOffset, errOffset), JobOutput.class);
                out.write(output.out());
                out.flush();
                err.write(output.err());
                err.flush();
                outOffset += output.out().length;
                errOffset += output.err().length;
                if (isLast.test(output)) {
                    return output.status();
                }
                if (Thread.currentThread().isInterrupted()) {
                    throw new TroupeException(
                            ErrorCode.QUERY_CANCELLED, "The wait for job " + id + " was interrupted.");
                }
            }
        } catch (IOException e) {
            throw new TroupeException(
                    ErrorCode.FAILED_WRITE_FILE,
                    "The job's output cannot be written: " + e.getMessage(),
                    Origin.UNKNOWN,
                    e);
        }
    }

    /** The class to run, which one of the jars must have. */
    private static String mainClass(JobSpec job) {
        String name = job.mainClass();
        boolean found = false;
        for (Path file : job.files()) {
            try (JarFile jar = new JarFile(file.toFile())) {
                if (name.isEmpty()) {
                    name = Optional.ofNullable(jar.getManifest())
                            .map(manifest -> manifest.getMainAttributes().getValue(Attributes.Name.MAIN_CLASS))
                            .orElseThrow(() -> new TroupeException(
                                    ErrorCode.INVALID_PARAMETER_VALUE,
                                    "The manifest of " + file + " has no Main-Class. Name the class to run."));
                }
                found |= jar.getEntry(name.replace('.', '/') + ".class") != null;
            } catch (IOException e) {
                throw new TroupeException(
                        ErrorCode.FAILED_READ_FILE,
                        "%s is not a jar: %s.".formatted(file, e.getMessage()),
                        Origin.UNKNOWN,
                        e);
            }
        }
        if (!found) {
            throw new TroupeException(
                    ErrorCode.INVALID_PARAMETER_VALUE,
                    "There is no class %s in %s. Give its full name, with the package."
                            .formatted(name, job.files().getFirst()));
        }
        return name;
    }
}
