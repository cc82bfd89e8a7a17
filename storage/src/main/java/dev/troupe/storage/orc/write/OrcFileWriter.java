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

    private final WriterImpl writer;
    private final VectorizedRowBatch rows;
    private final List<ColumnCopier> columns;

    /** Ends a stripe whenever it holds about {@code bufferBytes}. */
    public OrcFileWriter(NewFile file, StructType schema, FormatOptions options, long bufferBytes, Reservation parent) {
        this.file = file;
        TypeDescription type = StoredTypes.of(schema);
        long stripeBytes = Math.clamp(bufferBytes, SMALLEST_STRIPE, LARGEST_STRIPE);
        OrcFile.WriterOptions settings = OrcFile.writerOptions(new Configuration(false))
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
        try {
            // Our own stream keeps Hadoop's file systems out, with their checksum files and their forks of chmod.

            settings.physicalWriter(new PhysicalFsWriter(
                    new FSDataOutputStream(file.stream(), null), settings, new WriterEncryptionVariant[0]));
            writer = new WriterImpl(null, new org.apache.hadoop.fs.Path("unused"), settings);
            // Other readers keep a timestamp's time of day, so it is written in the JVM's zone, as Spark does.
            writer.addUserMetadata(
                    Footer.INSTANTS_ZONE,
                    StandardCharsets.UTF_8.encode(TimeZone.getDefault().getID()));
        } catch (IOException e) {
            throw file.failure(e);
        }
        memory = parent.child("ORC writer");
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
        rows.ensureSize(batch.size());
        rows.size = batch.size();
        for (int i = 0; i < columns.size(); i++) {
            columns.get(i).copy(batch.column(i), batch.size());
        }
        try {
            writer.addRowBatch(rows);
        } catch (IOException e) {
            throw file.failure(e);
        }
        // orc-core allocates by itself, so the account follows it by one batch.
        long change = writer.estimateMemory() - memory.bytes();
        if (change > 0) {
            memory.grow(change);
        } else {
            memory.shrink(-change);
        }
    }

    @Override
    public void finish() {
        try (memory) {
            writer.close();
        } catch (IOException e) {
            throw file.failure(e);
        }
    }

    @Override
    public void close() {
        memory.close();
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
