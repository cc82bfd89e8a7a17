package dev.troupe.storage.files;

import dev.troupe.SaveMode;
import dev.troupe.storage.store.LocalFiles;
import dev.troupe.storage.store.Locations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/**
 * A change to a user's directory. New files are written in a hidden workspace on the same file system, and the target
 * is not touched until {@link #publish}.
 *
 * <p>A new directory appears by one rename. An overwritten one is renamed away first, so for an instant the path does
 * not exist (a crash just then leaves the old data beside it, as {@code .troupe-replaced-*}); it never shows a mixture.
 * Appended files move in one by one, under a marker that hides them from {@link
 * FileListing} until all have arrived.
 */
final class StagedDirectory implements Staging {
    private final String id = UUID.randomUUID().toString();
    private final Path target;
    private final SaveMode mode;
    private final Path workspace;

    StagedDirectory(Path target, SaveMode mode) {
        this.target = target;
        this.mode = mode;
        try {
            Path home = LocalFiles.nearestExisting(mode == SaveMode.Append ? target : LocalFiles.parent(target));
            workspace = Files.createDirectory(home.resolve(".troupe-staging-" + id));
        } catch (IOException e) {
            throw LocalFiles.writeFailure(target, e);
        }
    }

    @Override
    public String directory() {
        return workspace.toString();
    }

    @Override
    public String prefix() {
        return "draft";
    }

    /** The files are renamed so that they list in this order. */
    @Override
    public void publish(List<String> files) {
        try {
            Path ready = Files.createDirectory(workspace.resolve("ready"));
            List<Path> names = new ArrayList<>();
            for (String file : files) {
                String draft = Locations.name(file);
                String name = String.format(
                        Locale.ROOT, "part-%05d-%s%s", names.size(), id, draft.substring(draft.indexOf('.')));
                names.add(workspace.relativize(Path.of(file)).resolveSibling(name));
                Files.createDirectories(LocalFiles.parent(ready.resolve(names.getLast())));
                rename(Path.of(file), ready.resolve(names.getLast()));
            }
            Files.createFile(ready.resolve(Markers.SUCCESS));
            syncDirectories(ready, names);
            LocalFiles.createDurably(LocalFiles.parent(target));
            if (!create(ready) && Staging.allows(mode, target.toString(), exists(target), Files.isDirectory(target))) {
                if (mode == SaveMode.Append) {
                    append(ready, names);
                } else {
                    replace(ready);
                }
            }
        } catch (IOException e) {
            throw LocalFiles.writeFailure(target, e);
        }
    }

    @Override
    public void close() {
        try {
            LocalFiles.deleteTree(workspace);
        } catch (IOException e) {
            LoggerFactory.getLogger(StagedDirectory.class).warn("Cannot remove {}: {}", workspace, e.toString());
        }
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

    private void append(Path ready, List<Path> names) throws IOException {
        Path marker = Files.createFile(target.resolve(Markers.pending(id)));
        try {
            LocalFiles.sync(target);
            for (Path name : names) {
                Files.createDirectories(LocalFiles.parent(target.resolve(name)));
                rename(ready.resolve(name), target.resolve(name));
            }
            rename(ready.resolve(Markers.SUCCESS), target.resolve(Markers.SUCCESS));
            syncDirectories(target, names);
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

    /** Syncs {@code root} and the directories between it and {@code files}. */
    private static void syncDirectories(Path root, List<Path> files) throws IOException {
        Set<Path> directories = new HashSet<>(Set.of(root));
        for (Path file : files) {
            Stream.iterate(file.getParent(), Objects::nonNull, Path::getParent)
                    .map(root::resolve)
                    .forEach(directories::add);
        }
        for (Path directory : directories) {
            LocalFiles.sync(directory);
        }
    }

    private static boolean exists(Path path) {
        return Files.exists(path, LinkOption.NOFOLLOW_LINKS);
    }

    private static void rename(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    }
}
