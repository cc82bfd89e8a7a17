package dev.troupe.runtime.job;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.cluster.Credentials;
import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import dev.troupe.job.JobStatus;
import dev.troupe.profile.QueryProgress;
import dev.troupe.storage.store.Locations;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import java.util.function.LongPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The folder of all jobs, running and ended. Nodes that share it see, and can cancel, each other's. Thread-safe. */
public final class JobHistory {
    private static final int REMEMBERED = 1000;
    private static final Pattern ID = Pattern.compile("\\d{8}-\\d{6}-[0-9a-f]{4}");
    private static final DateTimeFormatter ID_TIME =
            DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);

    /** How often a folder is looked at for news, which may come from another machine. */
    static final Duration POLL = Duration.ofMillis(100);

    private static final Duration OUTPUT_WAIT = Duration.ofSeconds(1);
    private static final Duration CANCEL_WAIT = Duration.ofSeconds(20);

    private final Path root;
    private final LongPredicate isMember;

    /** {@code isMember} tells whether the node with this incarnation is in the cluster. */
    public JobHistory(Settings settings, LongPredicate isMember) {
        this.root = directory(settings).toAbsolutePath();
        this.isMember = isMember;
    }

    /** The newest first. */
    public List<JobStatus> list() {
        return folders().stream()
                .flatMap(folder -> status(folder).stream())
                .sorted(Comparator.comparing(JobStatus::submitted).reversed())
                .toList();
    }

    public JobStatus status(String id) {
        return status(folder(id)).orElseThrow(() -> notFound(id));
    }

    /** Waits a moment for output past these offsets, unless the job has ended. */
    public JobOutput output(String id, long outOffset, long errOffset) {
        JobFolder folder = folder(id);
        JobStatus status = await(id, OUTPUT_WAIT, () -> folder.printedBytes() > outOffset + errOffset);
        try {
            return new JobOutput(
                    JobFolder.tail(folder.out(), outOffset), JobFolder.tail(folder.err(), errOffset), status);
        } catch (IOException e) {
            throw new TroupeException(
                    ErrorCode.FAILED_READ_FILE,
                    "The output of job %s cannot be read: %s".formatted(id, e),
                    Origin.UNKNOWN,
                    e);
        }
    }

    /** Has the job's node stop it, and waits for that. */
    public JobStatus cancel(String id) {
        try {
            if (!status(id).state().hasEnded()) {
                folder(id).requestCancel();
            }
        } catch (IOException e) {
            throw writeFailure(e);
        }
        return await(id, CANCEL_WAIT, () -> false);
    }

    /** A folder for a new job. The oldest ended jobs make room. */
    JobFolder create(Instant submitted) throws IOException {
        Files.createDirectories(root);
        List<JobFolder> all = folders();
        for (JobFolder old : all.subList(0, Math.max(0, all.size() + 1 - REMEMBERED))) {
            if (status(old).map(status -> status.state().hasEnded()).orElse(true)) {
                old.delete();
            }
        }
        while (true) {
            String id = ID_TIME.format(submitted) + "-"
                    + HexFormat.of()
                            .toHexDigits((short) ThreadLocalRandom.current().nextInt());
            try {
                Path path = Files.createDirectory(root.resolve(id));
                if (root.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                    // Only those who have the token should see what a job prints.
                    Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
                }
                return new JobFolder(path);
            } catch (FileAlreadyExistsException _) {
                // Another job of the same second drew the same number.
            }
        }
    }

    TroupeException writeFailure(IOException cause) {
        return new TroupeException(
                ErrorCode.FAILED_WRITE_FILE,
                "The node cannot write to %s (%s). %s names the folder for jobs."
                        .formatted(root, cause, Setting.JOBS_DIRECTORY.key()),
                Origin.UNKNOWN,
                cause);
    }

    /** The status, once the job has ended, {@code enough} holds or the time is up. */
    private JobStatus await(String id, Duration patience, BooleanSupplier enough) {
        long start = System.nanoTime();
        JobStatus status = status(id);
        try {
            while (!status.state().hasEnded()
                    && !enough.getAsBoolean()
                    && System.nanoTime() - start < patience.toNanos()) {
                Thread.sleep(POLL);
                status = status(id);
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        return status;
    }

    /** A node that dies writes nothing, so its jobs are known to be lost by its absence. */
    private Optional<JobStatus> status(JobFolder folder) {
        return folder.read().map(entry -> {
            JobStatus job = entry.status();
            return job.state().hasEnded() || isMember.test(entry.owner())
                    ? job
                    : new JobStatus(
                            job.id(),
                            job.name(),
                            JobStatus.State.LOST,
                            job.node(),
                            job.submitted(),
                            job.started(),
                            null,
                            JobStatus.NO_EXIT_CODE,
                            "Its node has died.",
                            QueryProgress.NONE);
        });
    }

    private JobFolder folder(String id) {
        if (!ID.matcher(id).matches()) {
            throw notFound(id);
        }
        return new JobFolder(root.resolve(id));
    }

    /** The oldest first. */
    private List<JobFolder> folders() {
        if (Files.notExists(root)) {
            return List.of();
        }
        try (Stream<Path> paths = Files.list(root)) {
            return paths.sorted()
                    .map(JobFolder::new)
                    .filter(folder -> ID.matcher(folder.id()).matches())
                    .toList();
        } catch (IOException e) {
            throw new TroupeException(
                    ErrorCode.FAILED_READ_FILE,
                    "The jobs in %s cannot be listed: %s".formatted(root, e),
                    Origin.UNKNOWN,
                    e);
        }
    }

    private static TroupeException notFound(String id) {
        return new TroupeException(ErrorCode.JOB_NOT_FOUND, "There is no job `" + id + "`.");
    }

    private static Path directory(Settings settings) {
        String named = settings.get(Setting.JOBS_DIRECTORY);
        if (!named.isEmpty()) {
            return Path.of(named);
        }
        String warehouse = settings.get(Setting.WAREHOUSE);
        String location = warehouse.isEmpty() ? "" : Locations.parse(warehouse);
        return location.isEmpty() || location.contains("://")
                ? Path.of(new Credentials(settings).folder().normalize() + "-jobs")
                : Path.of(location, "_jobs");
    }
}
