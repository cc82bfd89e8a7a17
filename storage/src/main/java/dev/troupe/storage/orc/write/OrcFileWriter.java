package dev.troupe.storage.orc.write;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.storage.format.FormatOptions;
import dev.troupe.storage.format.FormatWriter;
import dev.troupe.storage.orc.file.Footer;
import dev.troupe.storage.store.NewFile;
import dev.troupe.types.StructType;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.MemoryManagerImpl;
import org.apache.orc.impl.PhysicalFsWriter;
import org.apache.orc.impl.WriterImpl;
import org.apache.orc.impl.writer.WriterEncryptionVariant;
import org.jspecify.annotations.Nullable;

/** Writes one new ORC file. It belongs to one thread at a time. */
public final class OrcFileWriter implements FormatWriter {
    private static final long SMALLEST_STRIPE = 1 << 20;
    private static final long LARGEST_STRIPE = 64 << 20;
    private static final Map<String, CompressionKind> CODECS = new TreeMap<>(Map.of(
            "none", CompressionKind.NONE,
            "uncompressed", CompressionKind.NONE,
            "zstd", CompressionKind.ZSTD,
            "snappy", CompressionKind.SNAPPY,
            "zlib", CompressionKind.ZLIB,
            "lz4", CompressionKind.LZ4,
            "lzo", CompressionKind.LZO));

    private final NewFile file;
    private final Reservation memory;
    /** What orc-core holds. */
    private final Reservation buffered;

    private final OrcFile.WriterOptions settings;
    private final FirstRows first;
    private final VectorizedRowBatch rows;
    private final List<ColumnCopier> columns;
    /** Null while the {@link #first} rows are held. */
    private @Nullable WriterImpl writer;

    /** Ends a stripe whenever it holds about {@code bufferBytes}. */
    public OrcFileWriter(NewFile file, StructType schema, FormatOptions options, long bufferBytes, Reservation parent) {
        this.file = file;
        TypeDescription type = StoredTypes.of(schema);
        long stripeBytes = Math.clamp(bufferBytes, SMALLEST_STRIPE, LARGEST_STRIPE);
        settings = OrcFile.writerOptions(new Configuration(false))
                .setSchema(type)
                .compress(codec(options))
                .stripeSize(stripeBytes)
                .memory(new MemoryManagerImpl(stripeBytes))
                .blockPadding(false)
                .setProlepticGregorian(true);
        rows = type.createRowBatch(TypeDescription.RowBatchVersion.USE_DECIMAL64, 1);
        columns = IntStream.range(0, schema.size())
                .mapToObj(i -> new ColumnCopier(schema.field(i), rows.cols[i]))
                .toList();
        memory = parent.child("ORC writer");
        buffered = memory.child("stripe");
        first = new FirstRows(schema, stripeBytes / 4, memory);
    }

    /** Refuses what no file could be written with. */
    public static void check(StructType schema, FormatOptions options) {
        StoredTypes.of(schema);
        codec(options);
    }

    /** How the files' names end, such as {@code .zstd.orc}. */
    public static String extension(FormatOptions options) {
        CompressionKind codec = codec(options);
        return codec == CompressionKind.NONE ? ".orc" : "." + codec.name().toLowerCase(Locale.ROOT) + ".orc";
    }

    @Override
    public void write(Batch batch) {
        if (writer != null || !first.hold(batch)) {
            add(started(false), batch);
        }
    }

    @Override
    public void finish() {
        try (memory) {
            started(true).close();
        } catch (IOException e) {
            throw file.failure(e);
        }
    }

    @Override
    public void close() {
        memory.close();
    }

    private WriterImpl started(boolean finishing) {
        if (writer != null) {
            return writer;
        }
        try {
            // Our own stream keeps Hadoop's file systems out, with their checksum files and their forks of chmod.
            settings.directEncodingColumns(String.join(",", first.variedColumns(finishing)))
                    .physicalWriter(new PhysicalFsWriter(
                            new FSDataOutputStream(file.stream(), null), settings, new WriterEncryptionVariant[0]));
            WriterImpl opened = new WriterImpl(null, new org.apache.hadoop.fs.Path("unused"), settings);
            // Other readers keep a timestamp's time of day, so it is written in the JVM's zone, as Spark does.
            opened.addUserMetadata(
                    Footer.INSTANTS_ZONE,
                    StandardCharsets.UTF_8.encode(TimeZone.getDefault().getID()));
            first.drain(batch -> add(opened, batch));
            writer = opened;
            return opened;
        } catch (IOException e) {
            throw file.failure(e);
        }
    }

    private void add(WriterImpl target, Batch batch) {
        rows.ensureSize(batch.size());
        rows.size = batch.size();
        for (int i = 0; i < columns.size(); i++) {
            columns.get(i).copy(batch.column(i), batch.size());
        }
        try {
            target.addRowBatch(rows);
        } catch (IOException e) {
            throw file.failure(e);
        }
        // orc-core allocates by itself, so the account follows it by one batch.
        long change = target.estimateMemory() - buffered.bytes();
        if (change > 0) {
            buffered.grow(change);
        } else {
            buffered.shrink(-change);
        }
    }

    private static CompressionKind codec(FormatOptions options) {
        String name = options.text(FormatOptions.COMPRESSION, "zstd");
        CompressionKind codec = CODECS.get(name.toLowerCase(Locale.ROOT));
        if (codec == null) {
            throw new TroupeException(
                    ErrorCode.INVALID_PARAMETER_VALUE,
                    "There is no compression `%s`. The choices are: %s."
                            .formatted(name, String.join(", ", CODECS.keySet())));
        }
        return codec;
    }
}
