package dev.troupe.storage.catalog;

import dev.troupe.storage.format.FormatOptions;
import dev.troupe.storage.snapshot.Snapshot;
import dev.troupe.storage.snapshot.Snapshots;
import dev.troupe.storage.stats.TableTally;
import dev.troupe.storage.table.DataFile;
import dev.troupe.storage.table.FileSpec;
import dev.troupe.syntax.TableDefinition;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** Keeps the manifests that were used lately, and what has been worked out from them. Thread-safe. */
final class Manifests {
    private static final int MOST_KEPT = 256;

    private final Warehouse warehouse;
    private final Snapshots snapshots;

    /** By path, the least recently used first. */
    private final SequencedMap<String, Loaded> recent = new LinkedHashMap<>(MOST_KEPT, 0.75f, true);

    Manifests(Warehouse warehouse, Snapshots snapshots) {
        this.warehouse = warehouse;
        this.snapshots = snapshots;
    }

    Loaded load(String path) {
        synchronized (recent) {
            Loaded known = recent.get(path);
            if (known != null) {
                return known;
            }
        }
        return keep(
                path,
                new Loaded(Json.read(
                        warehouse.read(path), warehouse.absolute(path), json -> ManifestJson.read(json, warehouse))));
    }

    Loaded keep(String path, Loaded manifest) {
        synchronized (recent) {
            Loaded kept = recent.computeIfAbsent(path, _ -> manifest);
            if (recent.size() > MOST_KEPT) {
                recent.pollFirstEntry();
            }
            return kept;
        }
    }

    void forget(String path) {
        synchronized (recent) {
            recent.remove(path);
        }
    }

    /** A manifest that has no file. */
    Loaded draft(Manifest manifest) {
        return new Loaded(manifest);
    }

    /** A manifest, with the way to the files that it names. */
    final class Loaded {
        private final Manifest manifest;
        private @Nullable Snapshot managedFiles;
        private @Nullable Map<String, TableTally.Summary> summaries;

        private Loaded(Manifest manifest) {
            this.manifest = manifest;
        }

        Manifest manifest() {
            return manifest;
        }

        Loaded with(Manifest other) {
            return new Loaded(other);
        }

        Snapshot open(FileSpec spec, List<DataFile> files) {
            return snapshots.open(spec, files);
        }

        String absolute(String path) {
            return warehouse.absolute(path);
        }

        /** The table's files. A user's own are listed anew. */
        Snapshot snapshot(ZoneId zone) {
            TableDefinition table = manifest.definition();
            String location = table.location();
            return location == null
                    ? managedFiles()
                    : snapshots.open(
                            table.format(),
                            List.of(location),
                            FormatOptions.inZone(table.options(), zone),
                            table.schema());
        }

        /** What the table's sketches say, by column name. */
        synchronized Map<String, TableTally.Summary> summaries() {
            if (summaries == null) {
                Manifest.Sketches sketches = manifest.sketches();
                summaries = sketches == null
                        ? Map.of()
                        : new TableTally(manifest.definition().schema())
                                .merge(warehouse.read(sketches.path()))
                                .summaries();
            }
            return summaries;
        }

        private synchronized Snapshot managedFiles() {
            if (managedFiles == null) {
                managedFiles = snapshots.open(manifest.spec(), manifest.files());
            }
            return managedFiles;
        }
    }
}
