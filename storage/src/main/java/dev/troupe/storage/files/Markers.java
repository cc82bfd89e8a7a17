package dev.troupe.storage.files;

import dev.troupe.TroupeException;
import dev.troupe.storage.store.FileStore;
import dev.troupe.storage.store.Locations;
import dev.troupe.storage.table.FileIdentity;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Files by which a change to a directory that takes many steps shows to Troupe's readers in one. While a write's
 * <i>pending</i> marker exists, the files that have its id in their names do not count. Once that is gone, neither do
 * the files that its <i>superseded</i> marker lists.
 */
final class Markers {
    static final String SUCCESS = "_SUCCESS";
    private static final String PENDING = "_troupe-pending-";
    private static final String SUPERSEDED = "_troupe-superseded-";

    static final Markers NONE = new Markers(List.of(), Set.of());

    private final List<String> pendingIds;
    private final Set<String> superseded;

    private Markers(List<String> pendingIds, Set<String> superseded) {
        this.pendingIds = pendingIds;
        this.superseded = superseded;
    }

    static String pending(String id) {
        return PENDING + id;
    }

    /** Its content is a line for each file, with the path below the marker's directory. */
    static String superseded(String id) {
        return SUPERSEDED + id;
    }

    /** These markers, and those among the {@code files} of {@code directory}. */
    Markers and(FileStore store, String directory, List<FileIdentity> files) {
        List<String> ids = new ArrayList<>(pendingIds);
        Set<String> paths = superseded;
        for (FileIdentity file : files) {
            String name = Locations.name(file.path());
            if (name.startsWith(PENDING)) {
                ids.add(name.substring(PENDING.length()));
            } else if (name.startsWith(SUPERSEDED) && !ids.contains(name.substring(SUPERSEDED.length()))) {
                // Files come ordered by name, so all pending markers have been seen.
                paths = new HashSet<>(paths);
                lines(store, file).map(line -> Locations.child(directory, line)).forEach(paths::add);
            }
        }
        return new Markers(ids, paths);
    }

    boolean hide(String path) {
        return superseded.contains(path) || isPending(path);
    }

    /** Whether a file belongs to a write that has not finished. */
    boolean isPending(String path) {
        return pendingIds.stream().anyMatch(Locations.name(path)::contains);
    }

    private static Stream<String> lines(FileStore store, FileIdentity marker) {
        try {
            return new String(store.read(marker), StandardCharsets.UTF_8).lines();
        } catch (TroupeException e) {
            if (store.find(marker.path()).isPresent()) {
                throw e;
            }
            // Its files have gone before it, which the next listing will show.
            return Stream.empty();
        }
    }
}
