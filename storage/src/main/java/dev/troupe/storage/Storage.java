package dev.troupe.storage;

import dev.troupe.ErrorCode;
import dev.troupe.SaveMode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.memory.MemoryBudget;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import dev.troupe.storage.catalog.Catalog;
import dev.troupe.storage.csv.CsvFormat;
import dev.troupe.storage.files.Partitions;
import dev.troupe.storage.files.Staging;
import dev.troupe.storage.format.FormatOptions;
import dev.troupe.storage.format.Formats;
import dev.troupe.storage.format.PartitionedScan;
import dev.troupe.storage.jdbc.Database;
import dev.troupe.storage.jdbc.JdbcScan;
import dev.troupe.storage.jdbc.JdbcTable;
import dev.troupe.storage.json.JsonFormat;
import dev.troupe.storage.load.Destination;
import dev.troupe.storage.load.FileLoad;
import dev.troupe.storage.load.FileSink;
import dev.troupe.storage.load.Load;
import dev.troupe.storage.load.ReportingSink;
import dev.troupe.storage.load.TableSink;
import dev.troupe.storage.orc.OrcFormat;
import dev.troupe.storage.parquet.ParquetFormat;
import dev.troupe.storage.scan.ScanCaches;
import dev.troupe.storage.snapshot.FileTable;
import dev.troupe.storage.snapshot.Snapshots;
import dev.troupe.storage.stats.TallySink;
import dev.troupe.storage.store.FileStore;
import dev.troupe.storage.store.FileStores;
import dev.troupe.storage.store.LocalFiles;
import dev.troupe.storage.store.Locations;
import dev.troupe.storage.table.FileSpec;
import dev.troupe.storage.table.ScanRequest;
import dev.troupe.storage.table.Split;
import dev.troupe.storage.table.Table;
import dev.troupe.storage.table.TableLayout;
import dev.troupe.types.StructType;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One node's door to data. It holds the node's caches. Thread-safe; any method may read or write files. */
public final class Storage implements AutoCloseable {
    private final MemoryBudget budget;
    private final FileStore store;
    private final ScanCaches caches;
    private final Formats formats;
    private final Snapshots snapshots;
    private final Catalog catalog;
    private final long bytesPerWriter;

    public Storage(MemoryBudget budget, Settings settings) {
        this.budget = budget;
        store = new FileStores(settings);
        caches = ScanCaches.of(budget, settings.get(Setting.CACHE_SIZE));
        formats = new Formats(Map.of(
                "orc",
                new OrcFormat(store, caches),
                "parquet",
                new ParquetFormat(store, caches),
                "csv",
                new CsvFormat(store, budget),
                "json",
                new JsonFormat(store, budget)));
        snapshots = new Snapshots(store, formats, budget);
        catalog = new Catalog(settings, store, formats, snapshots);
        // With every thread writing, three quarters of the memory are left for the query that makes the rows.
        bytesPerWriter = budget.limit() / 4 / settings.get(Setting.THREADS);
    }

    /** The tables of the warehouse, which all sessions on this node share. */
    public Catalog catalog() {
        return catalog;
    }

    /** Lists the files at {@code paths} and reads their footers. With no {@code schema}, the files give it. */
    public Table open(String format, List<String> paths, Map<String, String> options, @Nullable StructType schema) {
        return format.equalsIgnoreCase(Database.FORMAT)
                ? JdbcTable.open(new Database(options), paths, schema)
                : new FileTable(String.join(", ", paths), snapshots.open(format, paths, options, schema));
    }

    /** The CSV files at {@code path} as {@code COPY} reads them into these columns. */
    public Table openForCopy(String path, Map<String, String> options, StructType columns) {
        return open("csv", List.of(path), options, columns);
    }

    /** The rows of {@code splits}. Files are opened by the readers, not by this call. */
    public BatchSource scan(ScanRequest request, List<Split> splits, Reservation memory) {
        return switch (splits.isEmpty() ? null : splits.getFirst()) {
            case null -> new NumberSource(request, List.of());
            case Split.OfFile first ->
                PartitionedScan.of(
                        formats.named(first.spec().format()), request, all(splits, Split.OfFile.class), memory);
            case Split.OfDatabase _ -> new JdbcScan(request, all(splits, Split.OfDatabase.class), memory);
            case Split.OfValues values -> new ValueSource(request, values);
            case Split.Numbers _ -> new NumberSource(request, all(splits, Split.Numbers.class));
        };
    }

    /** Starts a write to the directory at {@code path}; empty if {@code mode} says to leave what is there alone. */
    public Optional<Load> write(
            StructType schema, String format, String path, SaveMode mode, Map<String, String> options) {
        return write(new FileSpec(format, options, schema, List.of()), path, mode);
    }

    /** Starts a write of files that may be partitioned. */
    public Optional<Load> write(FileSpec spec, String path, SaveMode mode) {
        formats.checkWriting(spec);
        String target = Locations.withoutLinks(Locations.parse(path));
        if (mode == SaveMode.Overwrite
                && (catalog.overlaps(target)
                        || (Locations.isLocal(target) && LocalFiles.holdsWorkingDirectory(Path.of(target))))) {
            throw new TroupeException(
                    ErrorCode.FAILED_WRITE_FILE,
                    "Overwriting %s would remove the working directory or the catalog. Write to a directory of its own."
                            .formatted(target));
        }
        boolean single = new FormatOptions(spec.options()).flag(FormatOptions.SINGLE_FILE);
        Runnable check =
                mode == SaveMode.Append && !single ? () -> Partitions.requireAppendable(store, target, spec) : () -> {};
        check.run();
        return Staging.begin(store, target, mode, single).map(staged -> {
            var files = new Destination.NewFiles(spec, TableLayout.UNBUCKETED, staged.directory(), staged.prefix());
            return new FileLoad(files, staged, check, memory -> fileSink(files, memory), budget);
        });
    }

    /** Where one task puts its share of a {@link Load}. */
    public ReportingSink sink(Destination destination, Reservation memory) {
        return switch (destination) {
            case Destination.NewFiles files -> fileSink(files, memory);
            case Destination.TableRows rows -> new TableSink(rows, fileSink(rows.files(), memory), memory);
            case Destination.Summary summary -> new TallySink(summary.schema(), memory);
        };
    }

    @Override
    public void close() {
        try (store;
                caches) {
            catalog.close();
        }
    }

    private FileSink fileSink(Destination.NewFiles files, Reservation memory) {
        return new FileSink(files, store, formats.named(files.spec().format()), bytesPerWriter, memory);
    }

    private static <S extends Split> List<S> all(List<Split> splits, Class<S> kind) {
        return splits.stream().map(kind::cast).toList();
    }
}
