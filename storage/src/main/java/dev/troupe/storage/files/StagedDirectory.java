package dev.troupe.storage.files;

import dev.troupe.ErrorCode;
import dev.troupe.SaveMode;
import dev.troupe.TroupeException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import org.slf4j.LoggerFactory;

/**
 * A change to a user's directory. New files are written in a hidden workspace on the same file system, and the target
 * is not touched until {@link #publish}.
 *
 * <p>A new directory appears by one rename. An overwritten one is renamed away first, so for an instant the path does
 * not exist (a crash just then leaves the old data beside it, as {@code .troupe-replaced-*}); it never shows a mixture. Appended files move in one by one, under a marker that hides them from {@link
 * FileListing} until all have arrived.
 */
public final class StagedDirectory implements AutoCloseable {
    private static final String PENDING = "_troupe-pending-";
    private static final String SUCCESS = "_SUCCESS";
    /** A directory that some other program never stops changing must still be readable. */
    private static final int MOST_LISTINGS = 16;

    private final String id = UUID.randomUUID().toString();
    private final Path target;
    private final SaveMode mode;
    private final Path workspace;

    private StagedDirectory(Path target, SaveMode mode, Path home) throws IOException {
        this.target = target;
        this.mode = mode;
        workspace = Files.createDirectory(home.resolve(".troupe-staging-" + id));
    }

    /** Empty if {@code mode} says to leave what is at {@code target} alone. */
    public static Optional<StagedDirectory> begin(Path target, SaveMode mode) {
        if (!mayWrite(target, mode)) {
            return Optional.empty();
        }
        try {
            Path home = LocalFiles.nearestExisting(mode == SaveMode.Append ? target : LocalFiles.parent(target));
            return Optional.of(new StagedDirectory(target, mode, home));
        } catch (IOException e) {
            throw LocalFiles.writeFailure(target, e);
        }
    }

    /** The entries of a directory, less the files of appends that have not finished. */
    static List<Path> published(Path directory) throws IOException {
        // Listing is not atomic: it can catch an append's files and miss their marker. The next listing then differs.
        List<Path> entries = withoutPending(LocalFiles.children(directory));
        for (int attempt = 1; attempt < MOST_LISTINGS; attempt++) {
            List<Path> earlier = entries;
            entries = withoutPending(LocalFiles.children(directory));
            if (entries.equals(earlier)) {
                break;
            }
        }
        return entries;
    }

    private static List<Path> withoutPending(List<Path> entries) {
        List<String> pending = entries.stream()
                .map(entry -> String.valueOf(entry.getFileName()))
                .filter(name -> name.startsWith(PENDING))
                .map(name -> name.substring(PENDING.length()))
                .toList();
        return entries.stream()
                .filter(entry -> pending.stream().noneMatch(String.valueOf(entry.getFileName())::contains))
                .toList();
    }

    /** Where the new files are to be written. */
    public Path workspace() {
        return workspace;
    }

    /** Makes these files of the workspace visible, named so that they list in this order. They are already synced. */
    public void publish(List<String> files, String extension) {
        try {
            Path ready = Files.createDirectory(workspace.resolve("ready"));
            for (int i = 0; i < files.size(); i++) {
                String name = String.format(Locale.ROOT, "part-%05d-%s%s", i, id, extension);
                rename(workspace.resolve(files.get(i)), ready.resolve(name));
            }
            Files.createFile(ready.resolve(SUCCESS));
            LocalFiles.sync(ready);
            LocalFiles.createDurably(LocalFiles.parent(target));
            if (!create(ready) && mayWrite(target, mode)) {
                if (mode == SaveMode.Append) {
                    append(ready);
                } else {
                    replace(ready);
                }
            }
        } catch (IOException e) {
            throw LocalFiles.writeFailure(target, e);
        }
    }

    /** Removes the workspace, with whatever was not published. */
    @Override
    public void close() {
        try {
            LocalFiles.deleteTree(workspace);
        } catch (IOException e) {
            LoggerFactory.getLogger(StagedDirectory.class).warn("Cannot remove {}: {}", workspace, e.toString());
        }
    }

    private static boolean mayWrite(Path target, SaveMode mode) {
        if (!exists(target)) {
            return true;
        }
        if (mode == SaveMode.ErrorIfExists) {
            throw new TroupeException(
                    ErrorCode.PATH_ALREADY_EXISTS,
                    "The path " + target + " already exists. Set the mode to \"overwrite\" or \"append\".");
        }
        if (mode == SaveMode.Append && !Files.isDirectory(target)) {
            throw new TroupeException(
                    ErrorCode.PATH_ALREADY_EXISTS, "Cannot append to " + target + ", which is not a directory.");
        }
        return mode != SaveMode.Ignore;
    }

    /** False if the target exists, perhaps because another writer has just made it. */
    private boolean create(Path ready) throws IOException {
        if (exists(target)) {
            return false;
        }
        try {
            rename(ready, target);
        } catch (IOException e) {
            if (exists(target)) {
                return false;
            }
            throw e;
        }
        LocalFiles.sync(LocalFiles.parent(target));
        return true;
    }

    private void replace(Path ready) throws IOException {
        // Outside the workspace, so that the old data outlives any failure from here on.
        Path old = target.resolveSibling(".troupe-replaced-" + id);
        rename(target, old);
        try {
            rename(ready, target);
        } catch (IOException e) {
            // If another overwrite got in between, it replaces the old data just as this one would have.
            rename(old, exists(target) ? workspace.resolve("old") : target);
            throw e;
        }
        LocalFiles.sync(LocalFiles.parent(target));
        rename(old, workspace.resolve("old"));
    }

    private void append(Path ready) throws IOException {
        List<Path> names = LocalFiles.children(ready).stream()
                .map(ready::relativize)
                .filter(name -> !name.endsWith(SUCCESS))
                .toList();
        Path marker = Files.createFile(target.resolve(PENDING + id));
        try {
            LocalFiles.sync(target);
            for (Path name : names) {
                rename(ready.resolve(name), target.resolve(name));
            }
            rename(ready.resolve(SUCCESS), target.resolve(SUCCESS));
            LocalFiles.sync(target);
        } catch (IOException e) {
            for (Path name : names) {
                Files.deleteIfExists(target.resolve(name));
            }
            Files.delete(marker);
            throw e;
        }
        Files.delete(marker);
        LocalFiles.sync(target);
    }

    private static boolean exists(Path path) {
        return Files.exists(path, LinkOption.NOFOLLOW_LINKS);
    }

    private static void rename(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    }
}
