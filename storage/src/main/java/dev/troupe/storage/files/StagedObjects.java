package dev.troupe.storage.files;

import dev.troupe.SaveMode;
import dev.troupe.TroupeException;
import dev.troupe.storage.store.FileStore;
import dev.troupe.storage.store.Locations;
import dev.troupe.storage.table.FileIdentity;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.slf4j.LoggerFactory;

/**
 * A change to a directory of an object store, which cannot rename. The new files are written in their final places, and
 * {@link Markers} hide them until the change is whole. For other programs, {@code _SUCCESS} is absent meanwhile.
 */
final class StagedObjects implements Staging {
    private static final byte[] EMPTY = {};

    private final String id = UUID.randomUUID().toString();
    private final FileStore store;
    private final String target;
    private final SaveMode mode;
    private final boolean hadSuccess;
    private boolean published;

    StagedObjects(FileStore store, String target, SaveMode mode) {
        this.store = store;
        this.target = target;
        this.mode = mode;
        hadSuccess = store.find(child(Markers.SUCCESS)).isPresent();
        store.createIfAbsent(child(Markers.pending(id)), EMPTY);
        store.delete(child(Markers.SUCCESS));
    }

    @Override
    public String directory() {
        return target;
    }

    @Override
    public String prefix() {
        return "part-" + id;
    }

    @Override
    public void publish(List<String> files) {
        List<String> old;
        // An append is right whatever else is there, so it needs no turn.
        try (CommitTurn _ = mode == SaveMode.Append ? null : CommitTurn.take(store, target, id)) {
            List<FileIdentity> all = store.listTree(target);
            Markers markers = Markers.NONE.and(store, target, all);
            old = all.stream()
                    .map(FileIdentity::path)
                    .filter(path -> !markers.isPending(path) && !CommitTurn.isMarker(path))
                    .toList();
            if (!Staging.allows(mode, target, !old.isEmpty(), true)) {
                return;
            }
            // A task that ran twice has left files that no report names.
            Set<String> wanted = Set.copyOf(files);
            delete(all.stream()
                    .map(FileIdentity::path)
                    .filter(path -> isOwn(path) && !wanted.contains(path))
                    .toList());
            if (mode == SaveMode.Overwrite) {
                String lines = old.stream()
                        .map(path -> Locations.relative(target, path))
                        .collect(Collectors.joining("\n"));
                store.createIfAbsent(child(Markers.superseded(id)), lines.getBytes(StandardCharsets.UTF_8));
            }
            // If the answer to this request is lost, the change may have happened, and its files must stay.
            published = true;
            store.delete(child(Markers.pending(id)));
        }
        if (mode == SaveMode.Overwrite) {
            delete(old);
            store.find(target).ifPresent(file -> store.delete(file.path()));
            store.delete(child(Markers.superseded(id)));
        }
        store.createIfAbsent(child(Markers.SUCCESS), EMPTY);
    }

    @Override
    public void close() {
        if (published) {
            return;
        }
        try {
            delete(store.listTree(target).stream()
                    .map(FileIdentity::path)
                    .filter(this::isOwn)
                    .toList());
            store.delete(child(Markers.superseded(id)));
            store.delete(child(Markers.pending(id)));
            if (hadSuccess) {
                store.createIfAbsent(child(Markers.SUCCESS), EMPTY);
            }
        } catch (TroupeException e) {
            LoggerFactory.getLogger(StagedObjects.class)
                    .warn("An abandoned write stays hidden in {}: {}", target, e.getMessage());
        }
    }

    private boolean isOwn(String path) {
        return Locations.name(path).startsWith(prefix());
    }

    private void delete(List<String> paths) {
        paths.parallelStream().forEach(store::delete);
    }

    private String child(String name) {
        return Locations.child(target, name);
    }
}
