package dev.troupe.storage.parquet.write;

import static java.util.Objects.requireNonNull;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.storage.format.FormatOptions;
import dev.troupe.storage.format.FormatWriter;
import dev.troupe.storage.parquet.file.ParquetFooter;
import dev.troupe.storage.parquet.file.SparkSchema;
import dev.troupe.storage.parquet.file.Thrift;
import dev.troupe.storage.store.NewFile;
import dev.troupe.types.StructType;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.TypeDefinedOrder;
import org.jspecify.annotations.Nullable;

/** Writes one new Parquet file, with pages of the first version, which every reader knows. It belongs to one thread at a time. */
public final class ParquetFileWriter implements FormatWriter {
    private static final long SMALLEST_ROW_GROUP = 1 << 20;
    private static final long LARGEST_ROW_GROUP = 64 << 20;
    private static final int MOST_ROWS = 1 << 20;

    /** A column needs about this much before it holds any finished page, so wide rows would otherwise make tiny row groups. */
    private static final long BYTES_PER_LEAF = 1 << 15;

    private static final Map<String, CompressionCodec> CODECS = new TreeMap<>(Map.of(
            "none",
            CompressionCodec.UNCOMPRESSED,
            "uncompressed",
            CompressionCodec.UNCOMPRESSED,
            "snappy",
            CompressionCodec.SNAPPY,
            "zstd",
            CompressionCodec.ZSTD,
            "gzip",
            CompressionCodec.GZIP,
            "lz4",
            CompressionCodec.LZ4_RAW,
            "lz4_raw",
            CompressionCodec.LZ4_RAW));
    private static final byte[] MAGIC = ParquetFooter.MAGIC.getBytes(StandardCharsets.US_ASCII);

    private final NewFile file;
    private final StructType schema;
    private final StoredSchema stored;
    private final long rowGroupBytes;
    private final Reservation memory;
    private final ChunkWriter.Workspace workspace;
    private final Scratch zeros = new Scratch();
    private final List<RowGroup> rowGroups = new ArrayList<>();
    private final List<ChunkWriter.Written> written = new ArrayList<>();
    private @Nullable OpenRowGroup open;
    private long position;

    /** Ends a row group whenever it holds about {@code bufferBytes}. */
    public ParquetFileWriter(
            NewFile file, StructType schema, FormatOptions options, long bufferBytes, Reservation parent) {
        this.file = file;
        this.schema = schema;
        this.stored = new StoredSchema(schema);
        this.rowGroupBytes = Math.max(
                Math.clamp(bufferBytes, SMALLEST_ROW_GROUP, LARGEST_ROW_GROUP),
                BYTES_PER_LEAF * stored.leaves().size());
        CompressionCodec codec = codec(options);
        put(MAGIC);
        this.memory = parent.child("Parquet writer");
        this.workspace =
                new ChunkWriter.Workspace(codec, new PageBytes(memory), new PageBytes(memory), new Scratch(), file);
    }

    /** Refuses what no file could be written with, and otherwise says how the files' names end, such as {@code .snappy.parquet}. */
    public static String extension(StructType schema, FormatOptions options) {
        var _ = new StoredSchema(schema);
        CompressionCodec codec = codec(options);
        return (codec == CompressionCodec.UNCOMPRESSED ? "" : "." + codec.name().toLowerCase(Locale.ROOT)) + ".parquet";
    }

    @Override
    public void write(Batch batch) {
        if (batch.size() == 0) {
            return;
        }
        open = open != null ? open : new OpenRowGroup();
        open.add(batch);
        if (open.rows >= MOST_ROWS || open.held.bytes() >= rowGroupBytes) {
            endRowGroup();
        }
    }

    @Override
    public void finish() {
        try (memory) {
            endRowGroup();
            for (ChunkWriter.Written chunk : written) {
                ColumnIndex index = chunk.index();
                if (index != null) {
                    chunk.chunk().setColumn_index_offset(position).setColumn_index_length(put(Thrift.serialize(index)));
                }
            }
            for (ChunkWriter.Written chunk : written) {
                chunk.chunk()
                        .setOffset_index_offset(position)
                        .setOffset_index_length(put(Thrift.serialize(chunk.offsets())));
            }
            FileMetaData footer = new FileMetaData(
                            1,
                            stored.elements(),
                            rowGroups.stream().mapToLong(RowGroup::getNum_rows).sum(),
                            rowGroups)
                    .setCreated_by("troupe version 1.0.0")
                    .setColumn_orders(
                            Collections.nCopies(stored.leaves().size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())))
                    .setKey_value_metadata(
                            List.of(new KeyValue(SparkSchema.FOOTER_KEY).setValue(SparkSchema.write(schema))));
            int length = put(Thrift.serialize(footer));
            put(ByteBuffer.allocate(Integer.BYTES)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putInt(length)
                    .array());
            put(MAGIC);
        }
    }

    @Override
    public void close() {
        memory.close();
    }

    private void endRowGroup() {
        if (open != null) {
            try {
                rowGroups.add(open.end());
            } catch (IOException e) {
                throw file.failure(e);
            }
            open = null;
        }
    }

    private int put(byte[] bytes) {
        try {
            file.stream().write(bytes);
        } catch (IOException e) {
            throw file.failure(e);
        }
        position += bytes.length;
        return bytes.length;
    }

    private static CompressionCodec codec(FormatOptions options) {
        return requireNonNull(
                CODECS.get(options.choice(FormatOptions.COMPRESSION, "snappy", List.copyOf(CODECS.keySet()))));
    }

    private final class OpenRowGroup {
        private final Reservation held = memory.child("row group");
        private final List<ChunkWriter> chunks = stored.leaves().stream()
                .map(leaf -> new ChunkWriter(leaf, workspace, held))
                .toList();
        private final List<Shredder> columns = new ArrayList<>();
        private long rows;

        OpenRowGroup() {
            Iterator<ChunkWriter> unassigned = chunks.iterator();
            schema.fields().forEach(field -> columns.add(new Shredder(field.dataType(), true, 0, unassigned)));
        }

        void add(Batch batch) {
            Shredder.Entries entries = Shredder.Entries.ofRows(batch.size(), zeros.ids(batch.size()));
            for (int i = 0; i < columns.size(); i++) {
                columns.get(i).write(batch.column(i), entries);
            }
            chunks.forEach(chunk -> chunk.endBatch(batch.size()));
            rows += batch.size();
        }

        RowGroup end() throws IOException {
            long start = position;
            long expanded = 0;
            List<ColumnChunk> described = new ArrayList<>();
            for (ChunkWriter chunk : chunks) {
                ChunkWriter.Written done = chunk.writeTo(file.stream(), position);
                written.add(done);
                described.add(done.chunk());
                ColumnMetaData metadata = requireNonNull(done.chunk().getMeta_data());
                position += metadata.getTotal_compressed_size();
                expanded += metadata.getTotal_uncompressed_size();
            }
            held.close();
            return new RowGroup(described, expanded, rows)
                    .setFile_offset(start)
                    .setTotal_compressed_size(position - start);
        }
    }
}
