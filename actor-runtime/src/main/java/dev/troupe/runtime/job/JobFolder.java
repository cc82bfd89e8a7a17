package dev.troupe.runtime.job;

import dev.troupe.job.JobStatus;
import dev.troupe.profile.QueryProgress;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One job on disk: its status, its output, and a request to cancel it. Only the node that runs it writes the first two. */
record JobFolder(Path path) {

    /** A status, and the incarnation of the node that runs the job. */
    record Entry(JobStatus status, long owner) {}

    String id() {
        return path.getFileName().toString();
    }

    Path out() {
        return path.resolve("stdout");
    }

    Path err() {
        return path.resolve("stderr");
    }

    long printedBytes() {
        return out().toFile().length() + err().toFile().length();
    }

    void requestCancel() throws IOException {
        Files.write(path.resolve("cancel"), new byte[0]);
    }

    boolean isCancelRequested() {
        return Files.exists(path.resolve("cancel"));
    }

    /** Replaces the status at one stroke. */
    void write(Entry entry) throws IOException {
        JobStatus status = entry.status();
        Properties fields = new Properties();
        fields.setProperty("name", status.name());
        fields.setProperty("state", status.state().name());
        fields.setProperty("node", status.node());
        fields.setProperty("owner", Long.toString(entry.owner()));
        fields.setProperty("submitted", status.submitted().toString());
        fields.setProperty("started", Objects.toString(status.started(), ""));
        fields.setProperty("ended", Objects.toString(status.ended(), ""));
        fields.setProperty("exit-code", Integer.toString(status.exitCode()));
        fields.setProperty("note", status.note());
        fields.setProperty("rows-read", Long.toString(status.progress().rowsRead()));
        fields.setProperty("rows-to-read", Long.toString(status.progress().rowsToRead()));
        fields.setProperty("tasks-done", Integer.toString(status.progress().tasksDone()));
        fields.setProperty("tasks", Integer.toString(status.progress().tasks()));
        Path draft = path.resolve("status.new");
        try (Writer out = Files.newBufferedWriter(
                draft, StandardOpenOption.CREATE, StandardOpenOption.TRUNCATE_EXISTING, StandardOpenOption.SYNC)) {
            fields.store(out, null);
        }
        Files.move(draft, path.resolve("status"), StandardCopyOption.ATOMIC_MOVE);
    }

    /** Empty if there is no such job, or its status is damaged. */
    Optional<Entry> read() {
        Properties fields = new Properties();
        try (Reader in = Files.newBufferedReader(path.resolve("status"))) {
            fields.load(in);
            UnaryOperator<String> field = key -> fields.getProperty(key, "");
            JobStatus status = new JobStatus(
                    id(),
                    field.apply("name"),
                    JobStatus.State.valueOf(field.apply("state")),
                    field.apply("node"),
                    Instant.parse(field.apply("submitted")),
                    instant(field.apply("started")),
                    instant(field.apply("ended")),
                    Integer.parseInt(field.apply("exit-code")),
                    field.apply("note"),
                    progress(fields));
            return Optional.of(new Entry(status, Long.parseLong(field.apply("owner"))));
        } catch (IOException | IllegalArgumentException | DateTimeException _) {
            return Optional.empty();
        }
    }

    /** Some of the bytes from {@code offset} on; none only if there are none. */
    static byte[] tail(Path output, long offset) throws IOException {
        byte[] bytes = new byte[Math.clamp(output.toFile().length() - offset, 0, JobOutput.CHUNK_BYTES)];
        if (bytes.length > 0) {
            try (RandomAccessFile file = new RandomAccessFile(output.toFile(), "r")) {
                file.seek(offset);
                file.readFully(bytes);
            }
        }
        return bytes;
    }

    /** Another node may be doing the same. */
    void delete() throws IOException {
        for (String file : List.of("status", "status.new", "stdout", "stderr", "cancel")) {
            Files.deleteIfExists(path.resolve(file));
        }
        Files.deleteIfExists(path);
    }

    /** A status that an earlier version wrote has none of these fields. */
    private static QueryProgress progress(Properties fields) {
        UnaryOperator<String> count = key -> fields.getProperty(key, "0");
        return new QueryProgress(
                Long.parseLong(count.apply("rows-read")),
                Long.parseLong(count.apply("rows-to-read")),
                Integer.parseInt(count.apply("tasks-done")),
                Integer.parseInt(count.apply("tasks")));
    }

    private static @Nullable Instant instant(String text) {
        return text.isEmpty() ? null : Instant.parse(text);
    }
}
