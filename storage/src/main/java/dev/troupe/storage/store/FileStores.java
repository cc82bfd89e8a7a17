package dev.troupe.storage.store;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import dev.troupe.storage.table.FileIdentity;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** All the stores of a node as one, which passes each call to the store that holds the path. */
public final class FileStores implements FileStore {
    private final FileStore local = new LocalStore();
    private final Settings settings;
    /** Null until a path needs it, since its library is optional. */
    private @Nullable FileStore s3;

    public FileStores(Settings settings) {
        this.settings = settings;
    }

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
    public synchronized void close() {
        if (s3 != null) {
            s3.close();
        }
    }

    private FileStore of(String path) {
        return Locations.isLocal(path) ? local : s3();
    }

    private synchronized FileStore s3() {
        try {
            if (s3 == null) {
                s3 = new S3Store(settings.get(Setting.S3_ENDPOINT), settings.get(Setting.S3_REGION));
            }
            return s3;
        } catch (NoClassDefFoundError e) {
            throw new TroupeException(
                    ErrorCode.UNSUPPORTED_FEATURE,
                    "Paths on S3 need the optional dependencies software.amazon.awssdk:s3 and software.amazon.awssdk:url-connection-client.",
                    Origin.UNKNOWN,
                    e);
        }
    }
}
