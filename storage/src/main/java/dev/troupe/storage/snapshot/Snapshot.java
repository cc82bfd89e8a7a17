package dev.troupe.storage.snapshot;

import dev.troupe.columnar.domain.Domain;
import dev.troupe.columnar.domain.Range;
import dev.troupe.columnar.memory.MemoryBudget;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.storage.orc.OrcFormat;
import dev.troupe.storage.table.ColumnStatistics;
import dev.troupe.storage.table.FileIdentity;
import dev.troupe.storage.table.FileSummary;
import dev.troupe.storage.table.FileSummary.ColumnSummary;
import dev.troupe.storage.table.ScanRequest;
import dev.troupe.storage.table.Split;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;

/** One list of files read under one schema. A column is sampled when a query first asks about it. Thread-safe. */
public final class Snapshot {
    private final List<FileIdentity> files;
    private final OrcFormat orc;
    private final MemoryBudget budget;
    private final long rowCount;
    private final StructType schema;
    private final List<ColumnSummary> totals;
    private final Lazy<String> fingerprint = new Lazy<>(this::digest);
    private final Lazy<SamplePlan> samplePlan = new Lazy<>(this::planSample);
    private final List<Lazy<ColumnSample>> samples;
    private final Batch sample = new LazySample();

    Snapshot(List<FileIdentity> files, StructType columns, OrcFormat orc, MemoryBudget budget) {
        this.files = files;
        this.orc = orc;
        this.budget = budget;
        FileSummary footers = Footers.total(orc, files, columns);
        rowCount = footers.rowCount();
        schema = footers.schema();
        totals = footers.columns();
        samples = schema.fields().stream()
                .map(column -> new Lazy<>(() -> readSample(column)))
                .toList();
    }

    public StructType schema() {
        return schema;
    }

    /** The same, in any process, for as long as no file is added, removed or changed. */
    public String fingerprint() {
        return fingerprint.get();
    }

    long rowCount() {
        return rowCount;
    }

    Batch sample() {
        return sample;
    }

    List<Split.FileRows> splits(Map<Integer, Domain> domains) {
        return files.stream()
                .flatMap(file -> orc.splits(file, schema.fields(), domains).stream())
                .toList();
    }

    /** What the footers say, and the sample where they are silent. */
    ColumnStatistics estimate(int column) {
        ColumnSummary total = totals.get(column);
        ColumnSample sampled = samples.get(column).get();
        double nullFraction =
                total.nullCount() < 0 ? sampled.nullFraction() : total.nullCount() / Math.max(1.0, (double) rowCount);
        double values = rowCount * (1 - nullFraction);
        double distinct = Math.min(sampled.recurrence().distinct(values), valuesWithin(total.bounds()));
        return new ColumnStatistics(
                nullFraction,
                distinct,
                total.bounds().low(),
                total.bounds().high(),
                total.totalBytes() > 0 && values > 0 ? total.totalBytes() / values : sampled.averageBytes());
    }

    private static double valuesWithin(Range bounds) {
        if (bounds.low() instanceof Long low && bounds.high() instanceof Long high) {
            return stepsBetween(BigDecimal.valueOf(low), BigDecimal.valueOf(high));
        }
        if (bounds.low() instanceof BigDecimal low && bounds.high() instanceof BigDecimal high) {
            return stepsBetween(low, high);
        }
        return Double.POSITIVE_INFINITY;
    }

    private static double stepsBetween(BigDecimal low, BigDecimal high) {
        return high.subtract(low).unscaledValue().doubleValue() + 1;
    }

    private SamplePlan planSample() {
        long widest = totals.stream().mapToLong(ColumnSummary::totalBytes).max().orElse(0) / Math.max(1, rowCount);
        return new SamplePlan(splits(Map.of()), widest);
    }

    private ColumnSample readSample(StructField column) {
        SamplePlan plan = samplePlan.get();
        ScanRequest request = new ScanRequest(List.of(column), Map.of(), SamplePlan.RUN_ROWS);
        try (Reservation memory = budget.open("sample of a table");
                BatchSource rows = orc.scan(request, plan.runs(), memory)) {
            return ColumnSample.read(rows.newReader(), column.dataType(), plan);
        }
    }

    private String digest() {
        // Without the inode, which differs between the machines that mount one directory.
        String listing = files.stream()
                .map(file -> file.path() + "\0" + file.length() + "\0" + file.modifiedNanos())
                .collect(Collectors.joining("\0"));
        return UUID.nameUUIDFromBytes(listing.getBytes(StandardCharsets.UTF_8)).toString();
    }

    private final class LazySample implements Batch {
        @Override
        public int size() {
            return samplePlan.get().sampleRows();
        }

        @Override
        public int width() {
            return schema.size();
        }

        @Override
        public Vector column(int index) {
            return samples.get(index).get().values();
        }
    }
}
