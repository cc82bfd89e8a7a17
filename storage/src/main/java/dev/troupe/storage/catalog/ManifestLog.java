package dev.troupe.storage.catalog;

import dev.troupe.storage.store.LocalFiles;
import dev.troupe.storage.table.FileIdentity;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The versions of one table's manifest: files numbered from 1 without gaps, each whole from the moment that it has its
 * name, and never changed. Whoever creates the next number has committed. Safe for threads and for processes.
 */
final class ManifestLog {
    private static final String DIRECTORY = "_manifests";
    private static final Version NONE = new Version(0, null, Manifest.ABSENT);

    private record Version(long number, @Nullable FileIdentity file, Manifest manifest) {}

    private final Path directory;
    private volatile Version known = NONE;

    ManifestLog(Path tableDirectory) {
        directory = tableDirectory.resolve(DIRECTORY);
    }

    Manifest read() {
        return latest().manifest();
    }

    /**
     * Commits what {@code change} makes of the latest manifest, asking it again if another writer was faster.
     *
     * @return the manifest that was changed
     */
    Manifest update(UnaryOperator<Manifest> change) {
        while (true) {
            Version base = latest();
            Manifest changed = change.apply(base.manifest());
            if (changed.equals(base.manifest()) || tryCommit(file(base.number() + 1), changed)) {
                return base.manifest();
            }
        }
    }

    private Version latest() {
        Version version = known;
        // Starting over notices a warehouse that was removed, or restored from a copy.
        long number = lastNumber(Files.exists(file(version.number())) ? version.number() : 0);
        if (number == 0) {
            return NONE;
        }
        Path file = file(number);
        try {
            FileIdentity identity = LocalFiles.identity(file, Files.readAttributes(file, BasicFileAttributes.class));
            if (!identity.equals(version.file())) {
                version = new Version(number, identity, ManifestJson.read(Files.readString(file), file));
                known = version;
            }
            return version;
        } catch (IOException e) {
            throw LocalFiles.readFailure(file, e);
        }
    }

    private long lastNumber(long from) {
        long number = from;
        while (Files.exists(file(number + 1), LinkOption.NOFOLLOW_LINKS)) {
            number++;
        }
        return number;
    }

    private boolean tryCommit(Path file, Manifest manifest) {
        Path draft = directory.resolve(".draft-" + UUID.randomUUID());
        try {
            LocalFiles.createDurably(directory);
            try {
                Files.writeString(draft, ManifestJson.write(manifest), StandardOpenOption.CREATE_NEW);
                LocalFiles.sync(draft);
                // A link fails if the name is taken, where a rename would replace the other writer's version.
                Files.createLink(file, draft);
            } catch (FileAlreadyExistsException _) {
                return false;
            } finally {
                Files.deleteIfExists(draft);
            }
            LocalFiles.sync(directory);
            return true;
        } catch (IOException e) {
            throw LocalFiles.writeFailure(file, e);
        }
    }

    private Path file(long number) {
        return directory.resolve("v" + number + ".json");
    }
}
