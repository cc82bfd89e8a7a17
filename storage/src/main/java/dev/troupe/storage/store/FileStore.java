package dev.troupe.storage.store;

import dev.troupe.storage.table.FileIdentity;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Files under paths in the form that {@link Locations#parse} gives. It offers no more than an object store can: no
 * rename, and no directory without a file. Failures are {@link TroupeException}s that name the path. Thread-safe.
 */
public interface FileStore extends AutoCloseable {
    /** What is directly in a directory, ordered by name. */
    record Listing(List<FileIdentity> files, List<String> directories) {
        public static final Listing EMPTY = new Listing(List.of(), List.of());
    }

    /** The file at {@code path}; empty if there is nothing, or a directory. */
    Optional<FileIdentity> find(String path);

    boolean isDirectory(String path);

    /** Empty if there is no such directory. */
    Listing list(String directory);

    /** Ranged reads. Nothing is fetched before the first. */
    ByteSource open(FileIdentity file);

    /** Starts a file under a name that no one else uses, with the directories above it. */
    NewFile create(String path);

    /** Creates a small file, whole and durably, unless the name is taken. Of several who try at once, one succeeds. */
    boolean createIfAbsent(String path, byte[] content);

    /** Removes a file, if it exists. */
    void delete(String path);

    /** Removes a directory with all that is in it, if it exists. */
    void deleteTree(String directory);

    @Override
    void close();

    default boolean exists(String path) {
        return find(path).isPresent() || isDirectory(path);
    }

    /** The whole of a small file. */
    default byte[] read(FileIdentity file) {
        try (ByteSource source = open(file)) {
            byte[] content = new byte[Math.toIntExact(file.length())];
            source.read(0, content, 0, content.length);
            return content;
        }
    }

    /** The files at any depth below a directory, hidden ones too. */
    default List<FileIdentity> listTree(String directory) {
        Listing listing = list(directory);
        List<FileIdentity> files = new ArrayList<>(listing.files());
        listing.directories().forEach(child -> files.addAll(listTree(child)));
        return files;
    }
}
