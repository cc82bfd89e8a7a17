package dev.troupe.runtime.job;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.cluster.Credentials;
import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import dev.troupe.job.JobStatus;
import dev.troupe.profile.QueryProgress;
import dev.troupe.runtime.code.ArtifactStore;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the jobs that are submitted to one node, some at a time, and records how they fare. Thread-safe. */
public final class JobRunner implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(JobRunner.class);
    private static final int MOST_UNFINISHED = 500;
    private static final Duration PROGRESS_INTERVAL = Duration.ofMillis(500);

    /**
     * The node that jobs run on.
     *
     * @param address its {@code host:port} in the cluster
     * @param incarnation what tells it from earlier nodes at that address
     * @param gateway its gateway, as reached from its own machine
     */
    public record Home(String address, long incarnation, URI gateway) {}

    /** How a job has ended. */
    private record Outcome(JobStatus.State state, int exitCode, String note) {
        static Outcome stopped(JobStatus.State state, String note) {
            return new Outcome(state, JobStatus.NO_EXIT_CODE, note);
        }
    }

    private final Settings settings;
    private final Home home;
    private final JobHistory history;
    private final ArtifactStore store;
    private final Semaphore places;
    private final Map<String, Run> unfinished = new ConcurrentHashMap<>();
    private final ExecutorService threads = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("troupe-job-", 1).daemon().factory());

    /** The jobs that wait, in the order of their submission. */
    private final Queue<Run> line = new ConcurrentLinkedQueue<>();

    public JobRunner(Settings settings, Home home, JobHistory history, ArtifactStore store) {
        this.settings = settings;
        this.home = home;
        this.history = history;
        this.store = store;
        places = new Semaphore(settings.get(Setting.RUNNING_JOBS));
    }

    public JobHistory history() {
        return history;
    }

    /** Accepts a job whose files are in the store. */
    public synchronized JobStatus submit(Submission submission) {
        if (threads.isShutdown()) {
            throw new TroupeException(ErrorCode.WORKER_UNAVAILABLE, "The node is stopping.");
        }
        if (unfinished.size() >= MOST_UNFINISHED) {
            throw new TroupeException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The node has " + MOST_UNFINISHED + " unfinished jobs, and takes no more.");
        }
        try {
            Instant now = Instant.now();
            Run run = new Run(submission, history.create(now), now);
            JobStatus accepted = run.record(JobStatus.State.WAITING, JobStatus.NO_EXIT_CODE, "");
            List<Path> files = submission.files().stream().map(store::hold).toList();
            unfinished.put(accepted.id(), run);
            line.add(run);
            threads.execute(() -> run.see(files));
            return accepted;
        } catch (IOException e) {
            throw history.writeFailure(e);
        }
    }

    /** Cancels a job, unless it has ended, because the client that it was attached to is gone. */
    public void abandon(String id) {
        Optional.ofNullable(unfinished.get(id))
                .ifPresent(run -> run.stop = Outcome.stopped(JobStatus.State.CANCELLED, "Its client disconnected."));
    }

    /** Counts the queries of a session towards the progress of a job, until the job ends or it is {@link #unwatch}ed. */
    public void watch(String id, Supplier<QueryProgress> session) {
        Optional.ofNullable(unfinished.get(id)).ifPresent(run -> run.sessions.add(session));
    }

    public void unwatch(Supplier<QueryProgress> session) {
        unfinished.values().forEach(run -> run.sessions.remove(session));
    }

    /** Stops the jobs, and waits until that is recorded. */
    @Override
    public synchronized void close() {
        unfinished.values().forEach(run -> run.stop = Outcome.stopped(JobStatus.State.LOST, "Its node was stopped."));
        threads.close();
    }

    private final class Run {
        private final Submission submission;
        private final JobFolder folder;
        private final Instant submitted;
        private @Nullable Instant started;
        private QueryProgress progress = QueryProgress.NONE;
        private long progressNanos = System.nanoTime();
        final Set<Supplier<QueryProgress>> sessions = ConcurrentHashMap.newKeySet();
        volatile @Nullable Outcome stop;

        Run(Submission submission, JobFolder folder, Instant submitted) {
            this.submission = submission;
            this.folder = folder;
            this.submitted = submitted;
        }

        /** Sees the job through, on a thread of its own. */
        void see(List<Path> files) {
            Outcome outcome;
            try {
                outcome = awaitTurn();
                if (outcome == null) {
                    outcome = execute(files);
                }
            } catch (IOException | InterruptedException | RuntimeException e) {
                outcome = Outcome.stopped(JobStatus.State.FAILED, "Its node could not run it: " + e);
            }
            submission.files().forEach(store::release);
            try {
                record(outcome.state(), outcome.exitCode(), outcome.note());
            } catch (IOException e) {
                LOG.error("The end of job {} cannot be recorded", folder.id(), e);
            }
            unfinished.remove(folder.id());
        }

        JobStatus record(JobStatus.State state, int exitCode, String note) throws IOException {
            JobStatus status = new JobStatus(
                    folder.id(),
                    submission.name(),
                    state,
                    home.address(),
                    submitted,
                    started,
                    state.hasEnded() ? Instant.now() : null,
                    exitCode,
                    note,
                    state.hasEnded() ? QueryProgress.NONE : progress);
            folder.write(new JobFolder.Entry(status, home.incarnation()));
            return status;
        }

        /** Returns null with a place taken, or else why the job is not to run. */
        private @Nullable Outcome awaitTurn() throws InterruptedException {
            try {
                Outcome reason = reasonToStop();
                while (reason == null && !(equals(line.peek()) && places.tryAcquire())) {
                    Thread.sleep(JobHistory.POLL);
                    reason = reasonToStop();
                }
                return reason;
            } finally {
                line.remove(this);
            }
        }

        private Outcome execute(List<Path> files) throws IOException, InterruptedException {
            try (JobProcess process =
                    JobProcess.start(submission, files, folder, home.gateway(), new Credentials(settings).folder())) {
                started = Instant.now();
                record(JobStatus.State.RUNNING, JobStatus.NO_EXIT_CODE, "");
                while (!process.awaitExit(JobHistory.POLL)) {
                    Outcome reason = reasonToStop();
                    if (reason != null) {
                        return reason;
                    }
                    recordProgress();
                }
                return new Outcome(
                        process.exitCode() == 0 ? JobStatus.State.SUCCEEDED : JobStatus.State.FAILED,
                        process.exitCode(),
                        "");
            } finally {
                places.release();
            }
        }

        /** It goes into the status, so that every node's clients see it. */
        private void recordProgress() {
            if (System.nanoTime() - progressNanos < PROGRESS_INTERVAL.toNanos()) {
                return;
            }
            QueryProgress before = progress;
            progress = sessions.stream().map(Supplier::get).reduce(QueryProgress.NONE, QueryProgress::plus);
            progressNanos = System.nanoTime();
            try {
                if (!progress.equals(before)) {
                    record(JobStatus.State.RUNNING, JobStatus.NO_EXIT_CODE, "");
                }
            } catch (IOException e) {
                LOG.debug("The progress of job {} cannot be recorded, and the job goes on", folder.id(), e);
            }
        }

        private @Nullable Outcome reasonToStop() {
            if (folder.isCancelRequested()) {
                return Outcome.stopped(JobStatus.State.CANCELLED, "It was cancelled.");
            }
            if (folder.printedBytes() > settings.get(Setting.JOB_LOG_LIMIT)) {
                return Outcome.stopped(
                        JobStatus.State.FAILED, "It printed more than " + Setting.JOB_LOG_LIMIT.key() + " allows.");
            }
            return stop;
        }
    }
}
