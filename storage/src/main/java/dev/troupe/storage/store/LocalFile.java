package dev.troupe.storage.store;

import dev.troupe.TroupeException;
import dev.troupe.storage.table.FileIdentity;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A file on a mounted file system, opened by the first read. It is not mapped into memory: someone else may truncate
 * it, which must be an error and not a crash.
 */
final class LocalFile implements ByteSource {

    private final FileIdentity file;
    private @Nullable FileChannel channel;

    LocalFile(FileIdentity file) {
        this.file = file;
    }

    @Override
    public String name() {
        return file.path();
    }

    @Override
    public void read(long position, byte[] target, int offset, int length) {
        try {
            if (channel == null) {
                channel = FileChannel.open(Path.of(file.path()));
                checkUnchanged();
            }
            ByteBuffer buffer = ByteBuffer.wrap(target, offset, length);
            while (buffer.hasRemaining()) {
                if (channel.read(buffer, position + buffer.position() - offset) < 0) {
                    throw changed(null);
                }
            }
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    @Override
    public void checkUnchanged() {
        if (channel == null) {
            return;
        }
        try {
            BasicFileAttributes now = Files.readAttributes(Path.of(file.path()), BasicFileAttributes.class);
            if (now.size() != file.length()
                    || (!file.isImmutable()
                            && now.lastModifiedTime().to(TimeUnit.NANOSECONDS) != file.modifiedNanos())) {
                throw changed(null);
            }
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    @Override
    public void close() {
        try {
            if (channel != null) {
                channel.close();
            }
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private TroupeException unreadable(IOException cause) {
        return switch (cause) {
            case NoSuchFileException _ -> removed(cause);
            case AccessDeniedException _ -> failure("permission is denied", cause);
            default -> failure(cause.toString(), cause);
        };
    }
}
