package dev.troupe.storage.snapshot;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.memory.MemoryBudget;
import dev.troupe.storage.files.FileListing;
import dev.troupe.storage.files.Partitions;
import dev.troupe.storage.format.FormatOptions;
import dev.troupe.storage.format.Formats;
import dev.troupe.storage.store.FileStore;
import dev.troupe.storage.table.ColumnNames;
import dev.troupe.storage.table.DataFile;
import dev.troupe.storage.table.FileSpec;
import dev.troupe.types.StructType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Opens a table's files for each query, and reuses all that is known about them while they are the same. Thread-safe. */
public final class Snapshots {
    private static final int MOST_KEPT = 128;

    private record Discovered(
            String format,
            Map<String, String> options,
            List<FileListing.Found> files,
            @Nullable StructType schema) {}

    private record Listed(FileSpec spec, List<DataFile> files) {}

    private record Place(List<String> paths, Map<String, String> options) {}

    private final FileStore store;
    private final Formats formats;
    private final MemoryBudget budget;

    /** The least recently used comes first. */
    private final SequencedMap<Record, Snapshot> recent = new LinkedHashMap<>(MOST_KEPT, 0.75f, true);

    /** What each place had when it was last listed, the oldest first. */
    private final SequencedMap<Place, List<FileListing.Found>> listings = new LinkedHashMap<>();

    public Snapshots(FileStore store, Formats formats, MemoryBudget budget) {
        this.store = store;
        this.formats = formats;
        this.budget = budget;
    }

    /**
     * The files that are at {@code paths} now. With no {@code schema}, the files give it. Partition columns that the
     * schema lacks are added at its end.
     */
    public Snapshot open(String format, List<String> paths, Map<String, String> options, @Nullable StructType schema) {
        formats.checkReading(format, options);
        FormatOptions checked = new FormatOptions(options);
        List<FileListing.Found> files = list(new Place(paths, options));
        return remembered(new Discovered(format, options, files, schema), () -> {
            Partitions partitions = new Partitions(files, checked.zone());
            StructType columns = schema != null
                    ? schema
                    : formats.named(format)
                            .inferSchema(
                                    files.stream().map(FileListing.Found::file).toList(), checked);
            if (columns.size() == 0) {
                throw new TroupeException(
                        ErrorCode.UNABLE_TO_INFER_SCHEMA,
                        "No %s file to take a schema from is at %s. Empty files do not count, and those in subdirectories only with the option recursiveFileLookup."
                                .formatted(
                                        format.toUpperCase(Locale.ROOT),
                                        paths.isEmpty() ? "an empty list of paths" : String.join(", ", paths)));
            }
            ColumnNames.requireDistinct(columns.fields());
            FileSpec spec = partitions.spec(format, options, columns);
            return new Snapshot(spec, partitions.files(spec), formats.named(format), budget);
        });
    }

    /** Exactly these files, as a manifest lists them. A column that a file lacks is NULL in its rows. */
    public Snapshot open(FileSpec spec, List<DataFile> files) {
        return remembered(
                new Listed(spec, files), () -> new Snapshot(spec, files, formats.named(spec.format()), budget));
    }

    private List<FileListing.Found> list(Place place) {
        List<FileListing.Found> before;
        synchronized (listings) {
            before = listings.getOrDefault(place, List.of());
        }
        List<FileListing.Found> files =
                new FileListing(store, new FormatOptions(place.options())).list(place.paths(), before);
        synchronized (listings) {
            listings.putLast(place, files);
            if (listings.size() > MOST_KEPT) {
                listings.pollFirstEntry();
            }
        }
        return files;
    }

    private Snapshot remembered(Record key, Supplier<Snapshot> opener) {
        synchronized (recent) {
            Snapshot known = recent.get(key);
            if (known != null) {
                return known;
            }
        }
        Snapshot snapshot = opener.get();
        synchronized (recent) {
            Snapshot kept = recent.computeIfAbsent(key, _ -> snapshot);
            if (recent.size() > MOST_KEPT) {
                recent.pollFirstEntry();
            }
            return kept;
        }
    }
}
