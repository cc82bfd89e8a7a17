package dev.troupe.storage.files;

import dev.troupe.ErrorCode;
import dev.troupe.SaveMode;
import dev.troupe.TroupeException;
import dev.troupe.storage.store.ByteSource;
import dev.troupe.storage.store.FileStore;
import dev.troupe.storage.store.LocalFiles;
import dev.troupe.storage.store.Locations;
import dev.troupe.storage.store.NewFile;
import dev.troupe.storage.table.FileIdentity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.UUID;
import org.slf4j.LoggerFactory;

/** One file under a name of the user's choosing. It is written in a hidden directory beside that, and then takes its place. */
final class StagedFile implements Staging {
    private static final int COPY_BYTES = 1 << 20;

    private final FileStore store;
    private final String target;
    private final SaveMode mode;
    private final String workspace;

    StagedFile(FileStore store, String target, SaveMode mode) {
        this.store = store;
        this.target = target;
        this.mode = mode;
        String parent = Locations.parent(target);
        if (parent == null || store.isDirectory(target) || mode == SaveMode.Append) {
            throw new TroupeException(
                    ErrorCode.INVALID_PARAMETER_VALUE,
                    "A single file can neither be appended to nor replace a directory: " + target + ".");
        }
        workspace = Locations.child(parent, ".troupe-staging-" + UUID.randomUUID());
    }

    @Override
    public String directory() {
        return workspace;
    }

    @Override
    public String prefix() {
        return "draft";
    }

    @Override
    public void publish(List<String> files) {
        if (files.size() != 1) {
            throw new TroupeException(
                    ErrorCode.INVALID_PARAMETER_VALUE,
                    "The rows of a single file must be on one node. Use saveAsFile, or coalesce(1).");
        }
        if (!Staging.allows(mode, target, store.exists(target), false)) {
            return;
        }
        if (!Locations.isLocal(target)) {
            copy(store.find(files.getFirst()).orElseThrow());
            return;
        }
        try {
            Files.move(Path.of(files.getFirst()), Path.of(target), StandardCopyOption.ATOMIC_MOVE);
            LocalFiles.sync(LocalFiles.parent(Path.of(target)));
        } catch (IOException e) {
            throw Locations.writeFailure(target, e);
        }
    }

    @Override
    public void close() {
        try {
            store.deleteTree(workspace);
        } catch (TroupeException e) {
            LoggerFactory.getLogger(StagedFile.class).warn("{}", e.getMessage());
        }
    }

    /** An object replaces the one before it in one step, when it is finished. */
    private void copy(FileIdentity draft) {
        try (ByteSource source = store.open(draft);
                NewFile file = store.create(target)) {
            byte[] buffer = new byte[COPY_BYTES];
            for (long position = 0; position < draft.length(); position += COPY_BYTES) {
                int count = (int) Math.min(COPY_BYTES, draft.length() - position);
                source.read(position, buffer, 0, count);
                file.stream().write(buffer, 0, count);
            }
            file.finish();
        } catch (IOException e) {
            throw Locations.writeFailure(target, e);
        }
    }
}
