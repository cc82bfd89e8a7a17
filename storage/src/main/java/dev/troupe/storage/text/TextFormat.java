package dev.troupe.storage.text;

import dev.troupe.columnar.domain.Domain;
import dev.troupe.columnar.memory.MemoryBudget;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.storage.format.FileFormat;
import dev.troupe.storage.format.FormatOptions;
import dev.troupe.storage.format.FormatWriter;
import dev.troupe.storage.store.FileStore;
import dev.troupe.storage.store.NewFile;
import dev.troupe.storage.table.FileIdentity;
import dev.troupe.storage.table.FileSpec;
import dev.troupe.storage.table.FileSummary;
import dev.troupe.storage.table.ScanRequest;
import dev.troupe.storage.table.Split;
import dev.troupe.types.StructType;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A format of text files. It leaves to its subclass how a file starts, where records end, and how they are parsed.
 *
 * @param <L> what is known about one file
 */
public abstract class TextFormat<L extends Layout> implements FileFormat {
    private static final int BLOCKS_PER_SPLIT = 16;
    private static final int TYPICAL_LINE_BYTES = 100;
    private static final int TYPICAL_GZIP_RATIO = 4;

    /** Makes sense of the start of a file. */
    public interface Opener<L extends Layout> {
        /** {@code head} is the file's first block, which ends anywhere unless it is the {@code whole} file. */
        L open(Chunk<L> head, boolean whole);
    }

    private final String name;
    private final FileStore store;
    private final MemoryBudget budget;

    protected TextFormat(String name, FileStore store, MemoryBudget budget) {
        this.name = name;
        this.store = store;
        this.budget = budget;
    }

    /** With no {@code schema}, it is for inferring one. */
    protected abstract Opener<L> opener(FormatOptions options, @Nullable StructType schema);

    protected abstract Entry entry(FormatOptions options);

    /** Makes parsers, each from the stored columns that will be asked for. */
    protected abstract Function<BitSet, RecordParser<L>> parsers(FormatOptions options, StructType schema);

    /** Fails for options or columns that cannot be written. */
    protected abstract RowPrinter printer(FormatOptions options, StructType schema, OutputStream utf8);

    @Override
    public final FileSummary summary(FileIdentity file, FileSpec spec) {
        StructType schema = spec.storedSchema();
        Charset encoding = TextOptions.of(new FormatOptions(spec.options())).encoding();
        try (Characters characters = new Characters(store, Stretch.whole(file), encoding)) {
            char[] head = new char[(int) Math.min(Characters.READ_BYTES, estimatedLength(file) + 2)];
            long lines = IntStream.range(0, characters.read(head, 0, head.length))
                    .filter(i -> head[i] == '\n')
                    .count();
            long rows = Math.round((double) Math.max(1, lines)
                    * (double) file.length()
                    / (double) Math.max(1, characters.bytesRead()));
            return new FileSummary(schema, rows, Collections.nCopies(schema.size(), FileSummary.ColumnSummary.UNKNOWN));
        }
    }

    @Override
    public final List<Split.TextBlocks> splits(FileIdentity file, FileSpec spec, Map<Integer, Domain> domains) {
        return blocks(file);
    }

    private static List<Split.TextBlocks> blocks(FileIdentity file) {
        int count = Characters.isCompressed(file)
                ? 1
                : Math.toIntExact(Math.ceilDiv(file.length(), BLOCKS_PER_SPLIT * TextFile.BLOCK));
        long rows = estimatedLength(file) / TYPICAL_LINE_BYTES / Math.max(1, count) + 1;
        return IntStream.range(0, count)
                .mapToObj(i -> new Split.TextBlocks(
                        file,
                        i * BLOCKS_PER_SPLIT,
                        i == count - 1 ? Integer.MAX_VALUE : (i + 1) * BLOCKS_PER_SPLIT,
                        rows))
                .toList();
    }

    @Override
    public final BatchSource scan(FileSpec spec, ScanRequest request, List<Split.Piece> pieces, Reservation memory) {
        FormatOptions options = new FormatOptions(spec.options());
        TextOptions text = TextOptions.of(options);
        StructType schema = spec.storedSchema();
        List<Split.TextBlocks> blocks =
                pieces.stream().map(Split.TextBlocks.class::cast).toList();
        return new TextScan<>(
                new ChunkSupply<>(store, blocks, entry(options), text.encoding(), opener(options, schema)),
                parsers(options, schema),
                text.mode(),
                schema,
                request,
                memory);
    }

    @Override
    public final String extension(FileSpec spec) {
        FormatOptions options = new FormatOptions(spec.options());
        printer(options, spec.storedSchema(), OutputStream.nullOutputStream());
        TextOptions text = TextOptions.of(options);
        if (!text.encoding().canEncode()) {
            throw options.invalid("encoding", "names an encoding that can be written");
        }
        return "." + name + (text.gzip() ? ".gz" : "");
    }

    @Override
    public final FormatWriter newWriter(FileSpec spec, NewFile file, long bufferBytes, Reservation memory) {
        FormatOptions options = new FormatOptions(spec.options());
        return new TextWriter(file, TextOptions.of(options), utf8 -> printer(options, spec.storedSchema(), utf8));
    }

    /**
     * Shows all chunks of {@code files}, or only the first of each, to tallies that are filled side by side.
     *
     * @return the tallies, of which there is at least one
     */
    protected final <T> List<T> survey(
            List<FileIdentity> files,
            FormatOptions options,
            boolean whole,
            Supplier<T> tallies,
            BiConsumer<T, Chunk<L>> examiner) {
        List<Split.TextBlocks> pieces = files.stream()
                .flatMap(file -> whole ? blocks(file).stream() : Stream.of(new Split.TextBlocks(file, 0, 1, 0)))
                .toList();
        try (Reservation memory = budget.open("inferring a schema");
                ChunkSupply<L> chunks = new ChunkSupply<>(
                        store,
                        pieces,
                        whole ? entry(options) : Entry.START,
                        TextOptions.of(options).encoding(),
                        opener(options, null))) {
            AtomicReference<@Nullable RuntimeException> failure = new AtomicReference<>();
            List<T> filled = IntStream.range(
                            0,
                            Math.min(
                                    chunks.usefulReaders(), Runtime.getRuntime().availableProcessors()))
                    .parallel()
                    .mapToObj(_ -> {
                        T tally = tallies.get();
                        Chunk<L> chunk = new Chunk<>(memory);
                        try {
                            while (failure.get() == null && chunks.next(chunk)) {
                                examiner.accept(tally, chunk);
                            }
                        } catch (RuntimeException e) {
                            // Kept until all threads have let go of the files and the memory.
                            failure.compareAndSet(null, e);
                        }
                        return tally;
                    })
                    .toList();
            RuntimeException first = failure.get();
            if (first != null) {
                throw first;
            }
            return filled;
        }
    }

    /** About how many characters a file holds. */
    static long estimatedLength(FileIdentity file) {
        return file.length() * (Characters.isCompressed(file) ? TYPICAL_GZIP_RATIO : 1);
    }
}
