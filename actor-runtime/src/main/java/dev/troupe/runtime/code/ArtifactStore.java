package dev.troupe.runtime.code;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.memory.TemporaryDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The artifacts that a node has, in a temporary folder of its own. One that nobody holds is kept for a while, so that
 * a job that is run again need not send it again. Thread-safe.
 */
public final class ArtifactStore implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ArtifactStore.class);
    private static final Duration KEPT_UNUSED = Duration.ofHours(1);

    private static final class Use {
        int holders;
        Instant last = Instant.now();
    }

    private final Map<Artifact, Use> present = new HashMap<>();
    private @Nullable TemporaryDirectory folder;
    private boolean closed;

    ArtifactStore() {}

    /** Whether the artifact is here. If so, it stays long enough to be held. */
    public synchronized boolean has(Artifact artifact) {
        Use use = present.get(artifact);
        if (use != null) {
            use.last = Instant.now();
        }
        return use != null;
    }

    /** The artifact's file, which stays until it is {@link #release}d. */
    public synchronized Path hold(Artifact artifact) {
        if (!has(artifact)) {
            throw new TroupeException(
                    ErrorCode.PATH_NOT_FOUND, "The node has no file with the digest " + artifact.digest() + ".");
        }
        Objects.requireNonNull(present.get(artifact)).holders++;
        return file(artifact);
    }

    public synchronized void release(Artifact artifact) {
        if (has(artifact)) {
            Objects.requireNonNull(present.get(artifact)).holders--;
        }
    }

    /** Starts to receive an artifact. */
    public synchronized Draft draft(Artifact artifact) throws IOException {
        if (closed) {
            throw new IOException("The node has stopped");
        }
        if (folder == null) {
            folder = TemporaryDirectory.create();
        }
        dropUnused();
        return new Draft(artifact, Files.createTempFile(folder.path(), "draft", ""));
    }

    @Override
    public synchronized void close() {
        closed = true;
        present.clear();
        if (folder != null) {
            folder.close();
            folder = null;
        }
    }

    private Path file(Artifact artifact) {
        return Objects.requireNonNull(folder).path().resolve(artifact.digest());
    }

    private synchronized void publish(Artifact artifact, Path draft) throws IOException {
        if (!closed && !has(artifact)) {
            Files.move(draft, file(artifact), StandardCopyOption.REPLACE_EXISTING);
            present.put(artifact, new Use());
        }
    }

    private void dropUnused() {
        Instant oldest = Instant.now().minus(KEPT_UNUSED);
        for (Map.Entry<Artifact, Use> entry : Map.copyOf(present).entrySet()) {
            if (entry.getValue().holders == 0 && entry.getValue().last.isBefore(oldest)) {
                present.remove(entry.getKey());
                delete(file(entry.getKey()));
            }
        }
    }

    private static void delete(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            LOG.warn("{} cannot be deleted", file, e);
        }
    }

    /** An artifact on its way in. It joins the store with its last byte, if it is what its name says. */
    public final class Draft implements AutoCloseable {
        private final Artifact artifact;
        private final Path file;
        private long received;

        private Draft(Artifact artifact, Path file) {
            this.artifact = artifact;
            this.file = file;
        }

        public long received() {
            return received;
        }

        /** Takes the next bytes, and returns whether they were the last. */
        public boolean append(byte[] bytes) throws IOException {
            received += bytes.length;
            if (received <= artifact.size()) {
                Files.write(file, bytes, StandardOpenOption.APPEND);
            }
            if (received < artifact.size() && bytes.length > 0) {
                return false;
            }
            if (!Artifact.of(file).equals(artifact)) {
                throw new IOException(
                        "its content is not what its digest says, so it may have changed while it was sent");
            }
            publish(artifact, file);
            return true;
        }

        @Override
        public void close() {
            delete(file);
        }
    }
}
