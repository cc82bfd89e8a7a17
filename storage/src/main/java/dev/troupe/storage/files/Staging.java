package dev.troupe.storage.files;

import java.util.List;

/** New files for a user's path, which readers do not see until they are published, and then see all at once. */
public sealed interface Staging extends AutoCloseable permits StagedDirectory {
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
