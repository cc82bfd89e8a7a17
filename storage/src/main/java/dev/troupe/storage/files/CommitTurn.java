package dev.troupe.storage.files;

import dev.troupe.storage.store.FileStore;
import dev.troupe.storage.store.Locations;
import dev.troupe.storage.table.FileIdentity;
import java.io.InterruptedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Optional;

/**
 * The sole right, taken by a conditional put, to decide what a directory of an object store holds. Without it, two
 * overwrites could each miss the other's files, and leave both.
 */
final class CommitTurn implements AutoCloseable {
    private static final String NAME = "_troupe-committing";
    private static final Duration PAUSE = Duration.ofMillis(25);

    /** A turn lasts for a listing and a few requests. One that lasts this long was left by a crash. */
    private static final Duration ABANDONED = Duration.ofMinutes(1);

    private final FileStore store;
    private final String path;

    private CommitTurn(FileStore store, String path) {
        this.store = store;
        this.path = path;
    }

    /** Waits for the turn of the write {@code id}. */
    static CommitTurn take(FileStore store, String directory, String id) {
        String path = Locations.child(directory, NAME);
        Optional<FileIdentity> holder = Optional.empty();
        long since = System.nanoTime();
        while (!store.createIfAbsent(path, id.getBytes(StandardCharsets.UTF_8))) {
            Optional<FileIdentity> current = store.find(path);
            if (!current.equals(holder)) {
                holder = current;
                since = System.nanoTime();
            } else if (System.nanoTime() - since > ABANDONED.toNanos()) {
                store.delete(path);
            }
            try {
                Thread.sleep(PAUSE);
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
                throw Locations.writeFailure(
                        directory, new InterruptedIOException("the wait for another write was interrupted"));
            }
        }
        return new CommitTurn(store, path);
    }

    static boolean isMarker(String path) {
        return Locations.name(path).equals(NAME);
    }

    @Override
    public void close() {
        store.delete(path);
    }
}
