package dev.troupe.storage.catalog;

import dev.troupe.storage.snapshot.Snapshot;
import dev.troupe.storage.snapshot.Snapshots;
import dev.troupe.storage.table.ColumnStatistics;
import dev.troupe.types.StructType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One version of what a table's name stands for. */
sealed interface Manifest {
    Manifest ABSENT = new Absent();

    /** No table: it was dropped, or never made. A drop is a version like any other, so it races with nothing. */
    record Absent() implements Manifest {}

    /** A table over a user's own files, which Troupe never changes. */
    record External(Definition definition, @Nullable Analysis analysis) implements Manifest {}

    /** What {@code CREATE TABLE} said, with an absolute location. */
    record Definition(StructType schema, String format, String location, Map<String, String> options) {
        Snapshot open(Snapshots snapshots) {
            return snapshots.open(format, List.of(location), options, schema);
        }
    }

    /** What {@code ANALYZE} found, by column name, in the files that have this {@link Snapshot#fingerprint}. */
    record Analysis(String fingerprint, long rowCount, Map<String, ColumnStatistics> columns) {}
}
