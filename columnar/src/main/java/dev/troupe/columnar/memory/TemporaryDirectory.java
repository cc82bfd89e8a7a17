package dev.troupe.columnar.memory;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;

/**
 * A private directory that does not outlast its process for long, however that ends. The process keeps a file in it
 * locked, and whoever makes the next one removes those whose lock is free.
 */
public final class TemporaryDirectory implements AutoCloseable {
    private static final String PREFIX = "troupe-scratch-";
    private static final String LOCK = ".lock";

    /** Closing any channel to a file frees the locks that its process has on it, so a process must not try its own. */
    private static final String OWN_PREFIX = PREFIX + ProcessHandle.current().pid() + "-";

    private final Path path;
    private final FileChannel lock;

    private TemporaryDirectory(Path path, FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    /** A new directory in the JVM's temporary folder. */
    public static TemporaryDirectory create() throws IOException {
        return createIn(Path.of(System.getProperty("java.io.tmpdir")));
    }

    static TemporaryDirectory createIn(Path folder) throws IOException {
        Path path = Files.createTempDirectory(folder, OWN_PREFIX);
        removeAbandoned(folder, path);
        // The file gets its name only once it is locked.
        Path draft = path.resolve(LOCK + ".new");
        FileChannel lock = FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        TemporaryDirectory directory = new TemporaryDirectory(path, lock);
        try {
            var _ = lock.tryLock();
            Files.move(draft, path.resolve(LOCK));
            return directory;
        } catch (IOException e) {
            directory.close();
            throw e;
        }
    }

    public Path path() {
        return path;
    }

    /** Removes it with all that is in it. What resists is left to the next process. */
    @Override
    public void close() {
        try (lock) {
            remove(path);
        } catch (IOException | UncheckedIOException _) {
            // Nobody needs these files, and nobody can do more about them now.
        }
    }

    private static void removeAbandoned(Path folder, Path own) {
        try (DirectoryStream<Path> all = Files.newDirectoryStream(folder, PREFIX + "*")) {
            for (Path other : all) {
                if (!other.getFileName().toString().startsWith(OWN_PREFIX)) {
                    removeIfAbandoned(other, own);
                }
            }
        } catch (IOException | DirectoryIteratorException _) {
            // A folder that may be written need not be readable.
        }
    }

    private static void removeIfAbandoned(Path other, Path own) {
        try {
            if (Files.isDirectory(other, LinkOption.NOFOLLOW_LINKS)
                    && Files.getOwner(other, LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(own))) {
                try (FileChannel lock = FileChannel.open(other.resolve(LOCK), StandardOpenOption.WRITE)) {
                    if (lock.tryLock() != null) {
                        remove(other);
                    }
                }
            }
        } catch (IOException | UncheckedIOException | OverlappingFileLockException _) {
            // It has no lock yet, or someone else is removing it.
        }
    }

    /** The lock goes last, so that a removal that is cut short can be finished. */
    private static void remove(Path directory) throws IOException {
        Path lock = directory.resolve(LOCK);
        try (Stream<Path> tree = Files.walk(directory)) {
            for (Path file :
                    tree.skip(1).filter(file -> !file.equals(lock)).toList().reversed()) {
                Files.deleteIfExists(file);
            }
        }
        Files.deleteIfExists(lock);
        Files.delete(directory);
    }
}
