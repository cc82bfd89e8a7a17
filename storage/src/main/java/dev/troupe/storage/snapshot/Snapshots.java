package dev.troupe.storage.snapshot;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.memory.MemoryBudget;
import dev.troupe.storage.files.FileListing;
import dev.troupe.storage.files.FormatOptions;
import dev.troupe.storage.orc.OrcFormat;
import dev.troupe.storage.table.FileIdentity;
import dev.troupe.types.StructType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** Lists a table's files for each query, and reuses all that is known about them while the list is the same. Thread-safe. */
public final class Snapshots {
    private static final int MOST_KEPT = 128;

    private record Key(List<FileIdentity> files, @Nullable StructType schema, boolean mergeSchema) {}

    private final OrcFormat orc;
    private final MemoryBudget budget;
    /** The least recently used comes first. */
    private final SequencedMap<Key, Snapshot> recent = new LinkedHashMap<>(MOST_KEPT, 0.75f, true);

    public Snapshots(OrcFormat orc, MemoryBudget budget) {
        this.orc = orc;
        this.budget = budget;
    }

    /** The files that are at {@code paths} now. With no {@code schema}, the files give it. */
    public Snapshot open(String format, List<String> paths, Map<String, String> options, @Nullable StructType schema) {
        FormatOptions checked = FormatOptions.forReading(format, options);
        Key key = new Key(FileListing.list(paths, checked), schema, checked.flag(FormatOptions.MERGE_SCHEMA));
        synchronized (recent) {
            Snapshot known = recent.get(key);
            if (known != null) {
                return known;
            }
        }
        StructType columns = schema != null ? schema : Footers.inferSchema(orc, key.files(), key.mergeSchema());
        if (columns.size() == 0) {
            throw new TroupeException(
                    ErrorCode.UNABLE_TO_INFER_SCHEMA,
                    "No ORC file to take a schema from is at %s. Files in subdirectories count only with the option recursiveFileLookup."
                            .formatted(paths.isEmpty() ? "an empty list of paths" : String.join(", ", paths)));
        }
        Snapshot snapshot = new Snapshot(key.files(), columns, orc, budget);
        synchronized (recent) {
            Snapshot kept = recent.computeIfAbsent(key, _ -> snapshot);
            if (recent.size() > MOST_KEPT) {
                recent.pollFirstEntry();
            }
            return kept;
        }
    }
}
