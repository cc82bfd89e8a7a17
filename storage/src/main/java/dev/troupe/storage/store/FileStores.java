package dev.troupe.storage.store;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.storage.table.FileIdentity;
import java.util.List;
import java.util.Optional;

/** All the stores of a node as one, which passes each call to the store that holds the path. */
public final class FileStores implements FileStore {
    private final FileStore local = new LocalStore();

    @Override
    public Optional<FileIdentity> find(String path) {
        return of(path).find(path);
    }

    @Override
    public boolean isDirectory(String path) {
        return of(path).isDirectory(path);
    }

    @Override
    public Listing list(String directory) {
        return of(directory).list(directory);
    }

    @Override
    public List<FileIdentity> listTree(String directory) {
        return of(directory).listTree(directory);
    }

    @Override
    public ByteSource open(FileIdentity file) {
        return of(file.path()).open(file);
    }

    @Override
    public NewFile create(String path) {
        return of(path).create(path);
    }

    @Override
    public boolean createIfAbsent(String path, byte[] content) {
        return of(path).createIfAbsent(path, content);
    }

    @Override
    public void delete(String path) {
        of(path).delete(path);
    }

    @Override
    public void deleteTree(String directory) {
        of(directory).deleteTree(directory);
    }

    @Override
    public void close() {
        local.close();
    }

    private FileStore of(String path) {
        if (!Locations.isLocal(path)) {
            throw new TroupeException(
                    ErrorCode.UNSUPPORTED_FEATURE, "Only local and mounted files are supported, not " + path + ".");
        }
        return local;
    }
}
