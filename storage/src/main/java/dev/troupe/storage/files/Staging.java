package dev.troupe.storage.files;

import dev.troupe.ErrorCode;
import dev.troupe.SaveMode;
import dev.troupe.TroupeException;
import dev.troupe.storage.store.FileStore;
import dev.troupe.storage.store.Locations;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** New files for a user's path, which readers do not see until they are published, and then see all at once. */
public sealed interface Staging extends AutoCloseable permits StagedDirectory, StagedObjects, StagedFile {
    /** Starts a change to the directory, or the {@code single} file, at {@code target}; empty if {@code mode} says to leave what is there alone. */
    static Optional<Staging> begin(FileStore store, String target, SaveMode mode, boolean single) {
        if (!allows(
                mode, target, store.exists(target), single || store.find(target).isEmpty())) {
            return Optional.empty();
        } else if (single) {
            return Optional.of(new StagedFile(store, target, mode));
        }
        return Optional.of(
                Locations.isLocal(target)
                        ? new StagedDirectory(Path.of(target), mode)
                        : new StagedObjects(store, target, mode));
    }

    /** Whether to go on with a write. Fails if {@code mode} forbids it. */
    static boolean allows(SaveMode mode, String target, boolean exists, boolean appendable) {
        if (exists && mode == SaveMode.ErrorIfExists) {
            throw new TroupeException(
                    ErrorCode.PATH_ALREADY_EXISTS,
                    "The path " + target + " already exists. Set the mode to \"overwrite\" or \"append\".");
        }
        if (exists && mode == SaveMode.Append && !appendable) {
            throw new TroupeException(
                    ErrorCode.PATH_ALREADY_EXISTS, "Cannot append to " + target + ", which is not a directory.");
        }
        return !exists || mode != SaveMode.Ignore;
    }
    /** Where the new files are to be written. */
    String directory();

    /** How their names are to start. */
    String prefix();

    /** Makes these files visible. They are already durable. */
    void publish(List<String> files);

    /** Removes whatever was not published. */
    @Override
    void close();
}
