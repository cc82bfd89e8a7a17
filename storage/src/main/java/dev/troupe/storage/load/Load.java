package dev.troupe.storage.load;

import java.util.List;

/** The driver's side of a write or an {@code ANALYZE}. Nothing shows until it commits. */
public interface Load extends AutoCloseable {
    Destination destination();

    /** Makes the work of the tasks that gave these {@linkplain ReportingSink#report reports} visible. */
    void commit(List<byte[]> reports);

    /** Removes whatever was not committed. */
    @Override
    void close();
}
