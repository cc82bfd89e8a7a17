package dev.troupe.storage.store;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import org.jspecify.annotations.Nullable;

/** The bytes of one version of a file, for one thread at a time. */
public interface ByteSource extends AutoCloseable {
    /** The file, as an error names it. */
    String name();

    /** Reads exactly {@code length} bytes. */
    void read(long position, byte[] target, int offset, int length);

    /** Fails if the reads so far may have seen more than one version of the file. */
    void checkUnchanged();

    @Override
    void close();

    default TroupeException failure(String problem, @Nullable Throwable cause) {
        return new TroupeException(
                ErrorCode.FAILED_READ_FILE, "Cannot read " + name() + ": " + problem + ".", Origin.UNKNOWN, cause);
    }

    default TroupeException changed(@Nullable Throwable cause) {
        return failure("it has changed since the query was planned. Run the query again", cause);
    }

    default TroupeException removed(Throwable cause) {
        return failure("it has been removed since the query was planned", cause);
    }

    default TroupeException corrupt(String detail) {
        return failure("it is truncated or corrupt (" + detail + ")", null);
    }
}
