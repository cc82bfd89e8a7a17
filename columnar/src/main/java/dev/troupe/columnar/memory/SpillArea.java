package dev.troupe.columnar.memory;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.config.Setting;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The disk space of one node's {@link SpillFile}s. A file loses its name as it is opened, so the operating system takes
 * it back however the process ends, and processes can share a directory. Thread-safe.
 */
public final class SpillArea {
    private final Path directory;
    private final long limit;
    private final AtomicLong bytes = new AtomicLong();
    private final AtomicInteger files = new AtomicInteger();

    SpillArea(Path directory, long limit) {
        this.directory = directory;
        this.limit = limit;
    }

    /** How many files are open. */
    public int files() {
        return files.get();
    }

    FileChannel open() throws IOException {
        if (!Files.isDirectory(directory)) {
            Files.createDirectories(directory);
        }
        Path path = Files.createTempFile(directory, "troupe-spill", null);
        try {
            FileChannel channel = FileChannel.open(
                    path, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE);
            files.incrementAndGet();
            return channel;
        } catch (IOException e) {
            Files.deleteIfExists(path);
            throw e;
        }
    }

    void take(long more, String owner) {
        if (bytes.addAndGet(more) > limit) {
            bytes.addAndGet(-more);
            throw new TroupeException(
                    ErrorCode.SPILL_FAILED,
                    String.format(
                            Locale.ROOT,
                            "The %s does not fit in memory, nor in the node's %,d bytes of disk. Raise %s or %s.",
                            owner,
                            limit,
                            Setting.SPILL_LIMIT.key(),
                            Setting.MEMORY_LIMIT.key()));
        }
    }

    void closed(long length) {
        bytes.addAndGet(-length);
        files.decrementAndGet();
    }

    TroupeException failure(String owner, IOException cause) {
        return new TroupeException(
                ErrorCode.SPILL_FAILED,
                "The %s does not fit in memory, and its file in %s has failed: %s. Make room there, or change %s."
                        .formatted(owner, directory, cause, Setting.SPILL_DIRECTORY.key()),
                Origin.UNKNOWN,
                cause);
    }
}
