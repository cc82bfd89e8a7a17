package dev.troupe.storage.catalog;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.storage.store.LocalFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The directory of a catalog, with one directory in it for each schema, and in those one for each table. Thread-safe. */
final class Warehouse implements AutoCloseable {
    private final boolean temporary;
    private final Map<TableName, ManifestLog> logs = new ConcurrentHashMap<>();
    /** Null while a temporary warehouse has not been needed. */
    private volatile @Nullable Path root;

    private boolean closed;

    /** With no {@code directory}, a temporary one. */
    Warehouse(String directory) {
        temporary = directory.isEmpty();
        root = temporary ? null : LocalFiles.parse(directory);
    }

    /** The table's log, if it has ever been written. */
    Optional<ManifestLog> find(TableName name) {
        Path directory = root;
        boolean written = directory != null && (logs.containsKey(name) || Files.isDirectory(home(directory, name)));
        return written ? Optional.of(log(name)) : Optional.empty();
    }

    ManifestLog log(TableName name) {
        return logs.computeIfAbsent(name, _ -> new ManifestLog(home(requireRoot(), name)));
    }

    /** The names in a schema that may have a log, in order. */
    List<TableName> names(String schema) {
        Path directory = root;
        if (directory == null || !Files.isDirectory(directory.resolve(schema))) {
            return List.of();
        }
        try {
            return LocalFiles.children(directory.resolve(schema)).stream()
                    .flatMap(table -> TableName.find(List.of(schema, String.valueOf(table.getFileName()))).stream())
                    .distinct()
                    .toList();
        } catch (IOException e) {
            throw LocalFiles.readFailure(directory, e);
        }
    }

    /** Whether {@code path}, which has no links in it, holds a schema's directory or lies in one. */
    boolean overlaps(Path path) {
        Path directory = root;
        if (directory == null) {
            return false;
        }
        Path schema = LocalFiles.resolveLinks(directory.resolve(TableName.DEFAULT_SCHEMA));
        return schema.startsWith(path) || path.startsWith(schema);
    }

    @Override
    public synchronized void close() {
        closed = true;
        Path directory = root;
        if (temporary && directory != null) {
            try {
                LocalFiles.deleteTree(directory);
            } catch (IOException e) {
                throw LocalFiles.writeFailure(directory, e);
            }
        }
    }

    private synchronized Path requireRoot() {
        if (closed) {
            throw new TroupeException(ErrorCode.SESSION_CLOSED, "The engine has been closed.");
        }
        Path directory = root;
        if (directory == null) {
            try {
                directory = Files.createTempDirectory("troupe-warehouse-");
            } catch (IOException e) {
                throw LocalFiles.writeFailure(Path.of(System.getProperty("java.io.tmpdir")), e);
            }
            root = directory;
        }
        return directory;
    }

    private static Path home(Path root, TableName name) {
        return root.resolve(name.schema()).resolve(name.table());
    }
}
