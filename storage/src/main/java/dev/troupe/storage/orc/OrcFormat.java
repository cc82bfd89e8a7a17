package dev.troupe.storage.orc;

import dev.troupe.columnar.domain.Domain;
import dev.troupe.columnar.domain.Range;
import dev.troupe.columnar.memory.MemoryBudget;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.storage.cache.ColumnCache;
import dev.troupe.storage.format.FileFormat;
import dev.troupe.storage.format.FormatOptions;
import dev.troupe.storage.format.FormatWriter;
import dev.troupe.storage.format.Schemas;
import dev.troupe.storage.orc.file.BoundColumn;
import dev.troupe.storage.orc.file.MetadataCache;
import dev.troupe.storage.orc.file.OrcFile;
import dev.troupe.storage.orc.file.Stripe;
import dev.troupe.storage.orc.stream.BufferPool;
import dev.troupe.storage.orc.write.OrcFileWriter;
import dev.troupe.storage.store.FileStore;
import dev.troupe.storage.store.NewFile;
import dev.troupe.storage.table.FileIdentity;
import dev.troupe.storage.table.FileSpec;
import dev.troupe.storage.table.FileSummary;
import dev.troupe.storage.table.FileSummary.ColumnSummary;
import dev.troupe.storage.table.ScanRequest;
import dev.troupe.storage.table.Split;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.function.Function;

/** One node's reader of ORC files, with the footers, indexes and columns that it has cached. Thread-safe. */
public final class OrcFormat implements FileFormat {
    private static final int SPLIT_ROWS = 100_000;
    /** Metadata and idle buffers are bounded, not reserved: each gets this much, or a sixteenth of the budget if less. */
    private static final long MOST_UNRESERVED_BYTES = 64L << 20;

    private final FileStore store;
    private final MemoryBudget budget;
    private final ColumnCache cache;
    private final MetadataCache metadata;
    private final BufferPool buffers;
    /** Fixed, since cached timestamps depend on it. */
    private final TimeZone zone = TimeZone.getDefault();

    /** A reader that keeps up to {@code cacheBytes} of decoded columns. */
    public OrcFormat(FileStore store, MemoryBudget budget, long cacheBytes) {
        this.store = store;
        long unreserved = Math.min(MOST_UNRESERVED_BYTES, budget.limit() / 16);
        this.budget = budget;
        this.cache = new ColumnCache(budget, cacheBytes);
        this.metadata = new MetadataCache(unreserved);
        this.buffers = new BufferPool(unreserved);
    }

    @Override
    public List<String> readOptions() {
        return List.of(FormatOptions.MERGE_SCHEMA);
    }

    @Override
    public List<String> writeOptions() {
        return List.of(FormatOptions.COMPRESSION);
    }

    @Override
    public StructType inferSchema(List<FileIdentity> files, FormatOptions options) {
        return Schemas.of(files, options, file -> inspect(file, OrcFile::schema));
    }

    @Override
    public FileSummary summary(FileIdentity file, FileSpec spec) {
        return summary(file, spec.storedSchema());
    }

    @Override
    public List<Split.FileRows> splits(FileIdentity file, FileSpec spec, Map<Integer, Domain> domains) {
        return splits(file, spec.storedSchema().fields(), domains);
    }

    @Override
    public BatchSource scan(FileSpec spec, ScanRequest request, List<Split.Piece> pieces, Reservation memory) {
        return scan(request, pieces.stream().map(Split.FileRows.class::cast).toList(), memory);
    }

    @Override
    public String extension(FileSpec spec) {
        FormatOptions options = new FormatOptions(spec.options());
        OrcFileWriter.check(spec.storedSchema(), options);
        return OrcFileWriter.extension(options);
    }

    @Override
    public FormatWriter newWriter(FileSpec spec, NewFile file, long bufferBytes, Reservation memory) {
        return new OrcFileWriter(file, spec.storedSchema(), new FormatOptions(spec.options()), bufferBytes, memory);
    }

    /** The file's own columns. Fails with {@code UNSUPPORTED_FEATURE} if Troupe lacks the type of one. */
    public FileSummary summary(FileIdentity file) {
        return inspect(file, open -> summary(open, open.schema()));
    }

    /** The file as a scan of {@code schema} would see it. Its other columns may be of any type. */
    public FileSummary summary(FileIdentity file, StructType schema) {
        return inspect(file, open -> summary(open, schema));
    }

    /** The file's rows, less stripes that lie outside {@code domains}, which are keyed by position in {@code columns}. */
    public List<Split.FileRows> splits(FileIdentity file, List<StructField> columns, Map<Integer, Domain> domains) {
        return inspect(file, open -> {
            Pruner pruner = new Pruner(open, columns, domains);
            int groupRows = open.footer().groupRows();
            int splitRows = Math.max(1, SPLIT_ROWS / groupRows) * groupRows;
            List<Split.FileRows> splits = new ArrayList<>();
            for (Stripe stripe : open.footer().stripes()) {
                if (pruner.mayMatch(stripe)) {
                    for (int first = 0; first < stripe.rowCount(); first += splitRows) {
                        splits.add(new Split.FileRows(
                                file, stripe.firstRow() + first, Math.min(splitRows, stripe.rowCount() - first)));
                    }
                }
            }
            return splits;
        });
    }

    /** A split may be any run of a file's rows. Only row groups that lie wholly inside one are added to the cache. */
    public BatchSource scan(ScanRequest request, List<Split.FileRows> splits, Reservation memory) {
        return new OrcScan(this, cache, request, splits, memory);
    }

    @Override
    public void close() {
        cache.close();
    }

    OrcFile open(FileIdentity file, Reservation memory) {
        return new OrcFile(file, store.open(file), metadata, buffers.reservingFrom(memory), zone);
    }

    private <T> T inspect(FileIdentity file, Function<OrcFile, T> question) {
        try (Reservation memory = budget.open("footer of an ORC file");
                OrcFile open = open(file, memory)) {
            return question.apply(open);
        }
    }

    private static FileSummary summary(OrcFile file, StructType schema) {
        long rows = file.footer().rowCount();
        List<ColumnSummary> columns = new ArrayList<>();
        for (StructField field : schema.fields()) {
            BoundColumn column = file.bind(field);
            columns.add(column == null ? new ColumnSummary(rows, Range.ALL, -1) : file.summary(column));
        }
        return new FileSummary(schema, rows, columns);
    }
}
