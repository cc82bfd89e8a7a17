package dev.troupe.storage.catalog;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.storage.catalog.Manifest.Analysis;
import dev.troupe.storage.catalog.Manifest.Definition;
import dev.troupe.storage.catalog.Manifest.External;
import dev.troupe.storage.load.Load;
import dev.troupe.storage.load.SummaryLoad;
import dev.troupe.storage.snapshot.FileTable;
import dev.troupe.storage.snapshot.Snapshot;
import dev.troupe.storage.snapshot.Snapshots;
import dev.troupe.storage.store.LocalFiles;
import dev.troupe.storage.table.ColumnNames;
import dev.troupe.storage.table.ColumnStatistics;
import dev.troupe.storage.table.Table;
import dev.troupe.text.Suggestions;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The tables of a warehouse. Each call sees all that any process has committed, and nothing is put on the disk until
 * a table is created. Names are given as the user wrote them. Thread-safe.
 */
public final class Catalog implements AutoCloseable {
    /** The schema that holds the tables. */
    public static final String SCHEMA = TableName.DEFAULT_SCHEMA;

    /** An {@code ANALYZE} that is ready to run: the {@code columns} of {@code table}, by position, go into {@code load}. */
    public record Survey(Table table, List<Integer> columns, Load load) {}

    private final Warehouse warehouse;
    private final Snapshots snapshots;

    /** With no {@code directory}, a catalog in a temporary one that {@link #close} removes. */
    public Catalog(String directory, Snapshots snapshots) {
        warehouse = new Warehouse(directory);
        this.snapshots = snapshots;
    }

    /** The table over the files that it has now. */
    public Optional<Table> table(List<String> name) {
        return TableName.find(name).flatMap(found -> manifest(found).map(manifest -> open(found, manifest)));
    }

    /** The columns as they were declared. No data file is looked at. */
    public Optional<StructType> columns(List<String> name) {
        return TableName.find(name)
                .flatMap(this::manifest)
                .map(table -> table.definition().schema());
    }

    /** In order. A table that this version cannot read is listed too, and says so when it is used. */
    public List<String> tableNames() {
        return warehouse.names(SCHEMA).stream()
                .filter(this::isTaken)
                .map(TableName::table)
                .toList();
    }

    /**
     * Defines a table over the user's files at {@code location}. With no {@code columns}, the files give them.
     *
     * @return false if the name is taken, and then nothing has changed
     */
    public boolean create(
            List<String> name, List<StructField> columns, String format, String location, Map<String, String> options) {
        TableName checked = TableName.require(name);
        if (manifest(checked).isPresent()) {
            return false;
        }
        ColumnNames.requireDistinct(columns);
        String absolute = LocalFiles.parse(location).toString();
        StructType declared = columns.isEmpty() ? null : new StructType(columns);
        StructType found =
                snapshots.open(format, List.of(absolute), options, declared).schema();
        Definition definition = new Definition(
                declared != null ? declared : nullable(found),
                format.toLowerCase(Locale.ROOT),
                absolute,
                Map.copyOf(options));
        Manifest before =
                warehouse.log(checked).update(now -> now instanceof External ? now : new External(definition, null));
        return before instanceof Manifest.Absent;
    }

    /** Forgets a table and leaves its files; false if there was none. */
    public boolean drop(List<String> name) {
        return TableName.find(name)
                .flatMap(warehouse::find)
                .map(log -> log.update(_ -> Manifest.ABSENT) instanceof External)
                .orElse(false);
    }

    /** Prepares to analyze {@code columns}, of which there is at least one, or all if that is null. Empty if there is no such table. */
    public Optional<Survey> survey(List<String> name, @Nullable List<String> columns) {
        return TableName.find(name).flatMap(found -> manifest(found).map(table -> survey(found, table, columns)));
    }

    /** Whether replacing the directory at {@code path}, which has no links in it, could harm the catalog. */
    public boolean overlaps(Path path) {
        return warehouse.overlaps(path);
    }

    @Override
    public void close() {
        warehouse.close();
    }

    private Optional<External> manifest(TableName name) {
        return warehouse.find(name).map(log -> log.read() instanceof External table ? table : null);
    }

    private boolean isTaken(TableName name) {
        try {
            return manifest(name).isPresent();
        } catch (TroupeException _) {
            return true;
        }
    }

    private FileTable open(TableName name, External manifest) {
        Snapshot snapshot = manifest.definition().open(snapshots);
        return new FileTable(name.table(), snapshot, statisticsOf(snapshot, manifest));
    }

    private Survey survey(TableName name, External manifest, @Nullable List<String> columns) {
        FileTable table = open(name, manifest);
        StructType schema = table.schema();
        List<Integer> positions = (columns == null ? schema.names() : columns)
                .stream().map(column -> position(column, table)).distinct().toList();
        SummaryLoad.Keeper keeper = (rowCount, found) -> warehouse.log(name).update(now -> {
            if (!(now instanceof External current && current.definition().equals(manifest.definition()))) {
                throw new TroupeException(
                        ErrorCode.TABLE_OR_VIEW_NOT_FOUND,
                        "The table `" + name.table() + "` was dropped while it was being analyzed.");
            }
            Map<String, ColumnStatistics> all = new HashMap<>(statisticsOf(table.snapshot(), current));
            all.putAll(found);
            return new External(
                    current.definition(), new Analysis(table.snapshot().fingerprint(), rowCount, all));
        });
        StructType surveyed =
                new StructType(positions.stream().map(schema::field).toList());
        return new Survey(table, positions, new SummaryLoad(surveyed, keeper));
    }

    /** Statistics of other files than these are worth less than estimates from these. */
    private static Map<String, ColumnStatistics> statisticsOf(Snapshot snapshot, External manifest) {
        Analysis analysis = manifest.analysis();
        return analysis != null && analysis.fingerprint().equals(snapshot.fingerprint())
                ? analysis.columns()
                : Map.of();
    }

    private static int position(String column, Table table) {
        List<String> names = table.schema().names();
        return IntStream.range(0, names.size())
                .filter(i -> names.get(i).equalsIgnoreCase(column))
                .findFirst()
                .orElseThrow(() -> new TroupeException(
                        ErrorCode.UNRESOLVED_COLUMN,
                        "The table `%s` has no column `%s`.%s"
                                .formatted(table.name(), column, Suggestions.didYouMean(column, names))));
    }

    /** Files that come later may hold NULL where these do not. */
    private static StructType nullable(StructType schema) {
        return new StructType(schema.fields().stream()
                .map(field -> new StructField(field.name(), field.dataType()))
                .toList());
    }
}
