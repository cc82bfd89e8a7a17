package dev.troupe.storage.catalog;

import dev.troupe.columnar.domain.Domain;
import dev.troupe.storage.format.FormatOptions;
import dev.troupe.storage.snapshot.Snapshot;
import dev.troupe.storage.snapshot.SnapshotTable;
import dev.troupe.storage.stats.TableTally;
import dev.troupe.storage.table.BucketPruning;
import dev.troupe.storage.table.ColumnStatistics;
import dev.troupe.storage.table.Constraint;
import dev.troupe.storage.table.DataFile;
import dev.troupe.storage.table.FileSpec;
import dev.troupe.storage.table.Split;
import dev.troupe.storage.table.TableLayout;
import dev.troupe.storage.table.TableVersion;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** A table of the catalog over the files that it has for one statement. */
public final class OpenTable implements SnapshotTable {
    private final StoredTable stored;
    private final Snapshot snapshot;

    private final StructType schema;

    private final List<Constraint> constraints;

    OpenTable(StoredTable stored, Snapshot snapshot, List<Constraint> constraints) {
        this.stored = stored;
        this.snapshot = snapshot;
        this.constraints = constraints;

        schema = stored.isManaged() ? strictest(stored.schema(), snapshot.schema()) : snapshot.schema();
    }

    public FileSpec spec() {
        return snapshot.spec();
    }

    public List<DataFile> files() {
        return snapshot.files();
    }

    @Override
    public String name() {
        return stored.name().table();
    }

    @Override
    public StructType schema() {
        return schema;
    }

    @Override
    public long rowCount() {
        return stored.isManaged()
                ? stored.files().stream().mapToLong(DataFile::rowCount).sum()
                : snapshot.rowCount();
    }

    @Override
    public TableLayout layout() {
        return snapshot.spec().layout();
    }

    @Override
    public List<Constraint> constraints() {
        return constraints;
    }

    @Override
    public Optional<TableVersion> version() {
        TableVersion version = stored.version();
        if (stored.isManaged()) {
            return Optional.of(version);
        }
        // The same text is another instant in another zone.
        boolean zoned = schema.fields().stream()
                .anyMatch(field -> field.dataType().contains(type -> type == Primitive.TIMESTAMP));
        String zone = zoned ? new FormatOptions(spec().options()).zone().getId() : "";
        return Optional.of(new TableVersion(version.id(), String.join("/", version.data(), fingerprint(), zone)));
    }

    @Override
    public ColumnStatistics statistics(int column) {
        return collected(column).orElseGet(() -> snapshot.estimate(column));
    }

    /** The column's statistics if a write or a statement has collected them. */
    public Optional<ColumnStatistics> collected(int column) {
        TableTally.Summary summary = hasCurrentSketches()
                ? stored.loaded().summaries().get(schema.field(column).name())
                : null;
        if (summary == null) {
            return Optional.empty();
        }
        ColumnStatistics seen = summary.statistics();
        long rows = rowCount();
        // A sample has missed values, and the estimate from the files has a way to tell how many.
        double distinct = summary.rows() < rows
                ? Math.max(seen.distinct(), snapshot.estimate(column).distinct())
                : Math.min(seen.distinct(), (double) rows);
        return Optional.of(new ColumnStatistics(
                seen.nullFraction(), distinct, seen.min(), seen.max(), seen.averageBytes(), seen.spread()));
    }

    @Override
    public Snapshot snapshot() {
        return snapshot;
    }

    @Override
    public List<Split> splits(Map<Integer, Domain> domains) {
        return List.copyOf(BucketPruning.prune(snapshot.splits(domains), domains));
    }

    @Override
    public String toString() {
        return name();
    }

    /** Tells the user's files, which nothing keeps from changing, from those of other times. */
    String fingerprint() {
        return stored.isManaged() ? "" : snapshot.fingerprint();
    }

    private boolean hasCurrentSketches() {
        Manifest.Sketches sketches = stored.manifest().sketches();
        return sketches != null && sketches.fingerprint().equals(fingerprint());
    }

    /** A column has no NULL if it is declared so, or if the footers show it. */
    private static StructType strictest(StructType declared, StructType found) {
        return new StructType(IntStream.range(0, declared.size())
                .mapToObj(i -> declared.field(i).nullable() ? found.field(i) : declared.field(i))
                .toList());
    }
}
