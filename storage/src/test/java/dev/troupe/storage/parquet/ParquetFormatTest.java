package dev.troupe.storage.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.TroupeException;
import dev.troupe.columnar.domain.Domain;
import dev.troupe.columnar.domain.Range;
import dev.troupe.columnar.memory.MemoryBudget;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.columnar.stream.Poll;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.columnar.vector.StructVector;
import dev.troupe.columnar.vector.Values;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.storage.format.FormatWriter;
import dev.troupe.storage.scan.ScanCaches;
import dev.troupe.storage.store.LocalFiles;
import dev.troupe.storage.store.LocalStore;
import dev.troupe.storage.store.NewFile;
import dev.troupe.storage.table.FileIdentity;
import dev.troupe.storage.table.FileSpec;
import dev.troupe.storage.table.ScanRequest;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Float16Type;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What no other writer at hand makes: old layouts, spelt out byte by byte from the format's rules, and damage. */
class ParquetFormatTest {
    private final MemoryBudget budget = new MemoryBudget(1L << 28);
    private final ScanCaches caches = ScanCaches.of(budget, 1 << 24);
    private final ParquetFormat format = new ParquetFormat(new LocalStore(), caches);
    private int files;

    @TempDir
    Path directory;

    @AfterEach
    void close() {
        caches.close();
        assertThat(budget.reserved()).isZero();
    }

    @Test
    void readsListsOfTwoLevelsAcrossPages() throws IOException {
        // [1, 2], [] and [3], with the first list cut between pages.
        byte[] first = bytes(2, 0, 0, 0, 2, 0, 2, 0, 0, 0, 2, 1, 1, 0, 0, 0);
        byte[] second = bytes(2, 0, 0, 0, 3, 0b001, 2, 0, 0, 0, 3, 0b101, 2, 0, 0, 0, 3, 0, 0, 0);
        List<byte[]> pages =
                List.of(page(1, Encoding.PLAIN, Encoding.RLE, first), page(3, Encoding.PLAIN, Encoding.RLE, second));
        SchemaElement list = new SchemaElement("a")
                .setRepetition_type(FieldRepetitionType.REQUIRED)
                .setConverted_type(ConvertedType.LIST)
                .setNum_children(1);
        SchemaElement repeated = leaf(Type.INT32, FieldRepetitionType.REPEATED);
        List<Object> numbers = List.of(List.of(1L, 2L), List.of(), List.of(3L));
        assertThat(read(file(3, 4, pages, Map.of(), repeated))).isEqualTo(numbers);
        assertThat(read(file(3, 4, pages, Map.of(), list, repeated))).isEqualTo(numbers);
        SchemaElement tuple = new SchemaElement("a_tuple")
                .setRepetition_type(FieldRepetitionType.REPEATED)
                .setNum_children(1);
        assertThat(read(file(3, 4, pages, Map.of(), list, tuple, leaf(Type.INT32, FieldRepetitionType.REQUIRED))))
                .isEqualTo(List.of(List.of(List.of(1L), List.of(2L)), List.of(), List.of(List.of(3L))));
    }

    @Test
    @SuppressWarnings("deprecation")
    void readsLevelsPackedFromTheHighestBit() throws IOException {
        byte[] page = page(3, Encoding.PLAIN, Encoding.BIT_PACKED, bytes(0b1010_0000, 0x00, 0x3C, 0x00, 0xC1));
        SchemaElement half = leaf(Type.FIXED_LEN_BYTE_ARRAY, FieldRepetitionType.OPTIONAL)
                .setType_length(2)
                .setLogicalType(LogicalType.FLOAT16(new Float16Type()));
        assertThat(read(file(3, 3, List.of(page), Map.of(), half))).containsExactly(1.0, null, -2.5);
    }

    @Test
    void readsStringsThatSharePrefixes() throws IOException {
        // Prefixes 0, 2 and suffix lengths 3, 1, each in a block of 128 whose differences need no bits.
        byte[] body = bytes(0x80, 1, 4, 2, 0, 4, 0, 0, 0, 0, 0x80, 1, 4, 2, 6, 3, 0, 0, 0, 0, 'c', 'a', 't', 'r');
        assertThat(read(file(
                        2,
                        2,
                        List.of(page(2, Encoding.DELTA_BYTE_ARRAY, Encoding.RLE, body)),
                        Map.of(),
                        leaf(Type.BYTE_ARRAY, FieldRepetitionType.REQUIRED))))
                .containsExactly(Bytes.of("cat"), Bytes.of("car"));
    }

    @Test
    void followsSparksCalendarMarkers() throws IOException {
        // Noon on Julian day 2,299,160: 4 October 1582 in the Julian calendar, and the 14th in the Gregorian.
        byte[] noon = ByteBuffer.allocate(12)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(Duration.ofHours(12).toNanos())
                .putInt(2_299_160)
                .array();
        Map<String, String> modern = Map.of("org.apache.spark.version", "3.5.0", "org.apache.spark.timeZone", "UTC");
        Map<String, String> old = Map.of("org.apache.spark.version", "2.4.8", "org.apache.spark.timeZone", "UTC");
        for (Map<String, String> notes : List.of(modern, old)) {
            assertThat(read(file(
                            1,
                            1,
                            List.of(page(1, Encoding.PLAIN, Encoding.RLE, noon)),
                            notes,
                            leaf(Type.INT96, FieldRepetitionType.REQUIRED))))
                    .containsExactly(Instant.parse(notes.equals(old) ? "1582-10-04T12:00:00Z" : "1582-10-14T12:00:00Z")
                                    .toEpochMilli()
                            * 1000);
        }
    }

    @Test
    void skipsPagesAndKeepsDictionariesUntilTheyOverflow() throws IOException {
        StructType schema = (StructType) DataType.fromDDL("id BIGINT, word STRING");
        int rows = 70_000;
        IntFunction<Object> word =
                row -> row < 11_000 ? null : Bytes.of(row < 30_000 ? "w" + row % 7 : "x".repeat(70) + row);
        FileIdentity file = written(schema, "snappy", rows, row -> Arrays.asList((long) row, word.apply(row)));
        List<Object> words = IntStream.range(0, rows).mapToObj(word).toList();
        // Bounds are cut to 64 bytes, so only the first page is ruled out, and with it the first 10,240 rows. The
        // second pass is cached.
        for (int pass = 0; pass < 2; pass++) {
            assertThat(read(file, schema.field(1), Domain.of(List.of(Range.closed(word.apply(69_000), null)), false)))
                    .contains(word.apply(69_000))
                    .hasSize(rows - 10_240);
            assertThat(read(file, schema.field(1), Domain.ALL)).isEqualTo(words);
        }
        assertThat(read(file, schema.field(0), Domain.of(List.of(Range.closed(25_000L, 25_000L)), false)))
                .contains(25_000L)
                .hasSizeLessThan(rows / 2);
        assertThat(read(file, schema.field(0), Domain.ONLY_NULL)).isEmpty();
        assertThatThrownBy(() -> read(file, new StructField("id", Primitive.INT), Domain.ALL))
                .hasMessageContainingAll(file.path(), "BIGINT", "cannot be read as INT");
    }

    @Test
    void readsStructsByNameEvenIfNoFieldIsThere() throws IOException {
        FileIdentity file = written(
                (StructType) DataType.fromDDL("s STRUCT<a: INT, b: STRING>"),
                "zstd",
                2,
                row -> Collections.singletonList(row == 0 ? null : List.of(7L, Bytes.of("x"))));
        assertThat(read(
                        file,
                        new StructField("S", DataType.fromDDL("STRUCT<B: CHAR(2), z: INT, a: BIGINT>")),
                        Domain.ALL))
                .containsExactly(null, Arrays.asList(Bytes.of("x "), null, 7L));
        assertThat(read(file, new StructField("s", DataType.fromDDL("STRUCT<z: INT>")), Domain.ALL))
                .containsExactly(null, Collections.singletonList(null));
    }

    /** Damage outside the checksums may go unnoticed. It must never surface as anything but an error that names the file. */
    @Test
    void survivesRandomDamage() throws IOException {
        StructType schema =
                (StructType) DataType.fromDDL("a ARRAY<STRING>, d DECIMAL(30,1), m MAP<INT, BOOLEAN>, s STRING");
        byte[] whole = Files.readAllBytes(Path.of(written(
                        schema,
                        "none",
                        60,
                        row -> Arrays.asList(
                                Collections.nCopies(row % 3, Bytes.of("v" + row % 4)),
                                BigDecimal.valueOf(row, 1),
                                List.of(List.of((long) row, row % 2L)),
                                row % 5 == 0 ? null : Bytes.of("s" + row)))
                .path()));
        Random random = new Random(1);
        int refused = 0;
        for (int trial = 0; trial < 1500; trial++) {
            byte[] damaged = trial % 10 == 0 ? Arrays.copyOf(whole, 1 + random.nextInt(whole.length)) : whole.clone();
            damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
            refused += isRefused(saved(damaged)) ? 1 : 0;
        }
        assertThat(refused).isGreaterThan(750);
    }

    /** These pages have no checksum, so the decoders themselves meet the nonsense. */
    @Test
    void survivesPagesOfRandomBytes() throws IOException {
        Random random = new Random(2);
        int refused = 0;
        for (int trial = 0; trial < 3000; trial++) {
            byte[] body = new byte[random.nextInt(60)];
            for (int i = 0; i < body.length; i++) {
                body[i] = (byte) (random.nextInt(8) == 0 ? random.nextInt() : random.nextInt(3) * random.nextInt(9));
            }
            SchemaElement leaf = leaf(oneOf(Type.values(), random), oneOf(FieldRepetitionType.values(), random))
                    .setType_length(3);
            refused += isRefused(file(
                            5,
                            5,
                            List.of(page(5, oneOf(Encoding.values(), random), Encoding.RLE, body)),
                            Map.of(),
                            leaf))
                    ? 1
                    : 0;
        }
        assertThat(refused).isBetween(1500, 2999);
    }

    private static <T> T oneOf(T[] choices, Random random) {
        return choices[random.nextInt(choices.length)];
    }

    private boolean isRefused(FileIdentity file) throws IOException {
        try {
            format.summary(file).schema().fields().forEach(field -> read(file, field, Domain.ALL));
            return false;
        } catch (TroupeException e) {
            assertThat(e).hasMessageContaining(file.path());
            return true;
        } finally {
            Files.delete(Path.of(file.path()));
        }
    }

    private List<Object> read(FileIdentity file) {
        return read(file, format.summary(file).schema().field(0), Domain.ALL);
    }

    private List<Object> read(FileIdentity file, StructField field, Domain domain) {
        Map<Integer, Domain> domains = Map.of(0, domain);
        List<Object> values = new ArrayList<>();
        try (Reservation memory = budget.open("test");
                BatchSource source = format.scan(
                        new ScanRequest(List.of(field), domains, 999),
                        format.splits(file, List.of(field), domains),
                        memory)) {
            BatchSource.Reader reader = source.newReader();
            while (reader.poll() instanceof Poll.Ready(Batch batch)) {
                for (int row = 0; row < batch.size(); row++) {
                    values.add(Values.get(batch.column(0), row, field.dataType()));
                }
            }
            assertThat(memory.bytes()).isZero();
        }
        return values;
    }

    private FileIdentity written(StructType schema, String codec, int rows, IntFunction<List<Object>> row)
            throws IOException {
        Path path = directory.resolve("f" + files++);
        try (Reservation memory = budget.open("test");
                NewFile file = new LocalStore().create(path.toString());
                FormatWriter writer = format.newWriter(
                        new FileSpec("parquet", Map.of("compression", codec), schema, List.of()),
                        file,
                        1 << 26,
                        memory)) {
            for (int first = 0; first < rows; first += 1000) {
                VectorBuilder batch = VectorBuilder.unreserved(schema);
                IntStream.range(first, Math.min(rows, first + 1000))
                        .mapToObj(row)
                        .forEach(batch::appendValue);
                writer.write(Batch.of(batch.size(), ((StructVector) batch.vector()).fields()));
            }
            writer.finish();
            file.finish();
            assertThat(memory.bytes()).isZero();
        }
        return identity(path);
    }

    /** A file of one column, whose leaf is the last of {@code elements}. */
    private FileIdentity file(
            int rows, int entries, List<byte[]> pages, Map<String, String> notes, SchemaElement... elements)
            throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.writeBytes(bytes('P', 'A', 'R', '1'));
        pages.forEach(out::writeBytes);
        int length = out.size() - 4;
        ColumnMetaData chunk = new ColumnMetaData(
                elements[elements.length - 1].getType(),
                List.of(),
                List.of("a"),
                CompressionCodec.UNCOMPRESSED,
                entries,
                length,
                length,
                4);
        Util.writeFileMetaData(
                new FileMetaData(
                                1,
                                Stream.concat(
                                                Stream.of(new SchemaElement("root").setNum_children(1)),
                                                Stream.of(elements))
                                        .toList(),
                                rows,
                                List.of(new RowGroup(List.of(new ColumnChunk().setMeta_data(chunk)), length, rows)))
                        .setKey_value_metadata(notes.entrySet().stream()
                                .map(note -> new KeyValue(note.getKey()).setValue(note.getValue()))
                                .toList()),
                out);
        int footer = out.size() - 4 - length;
        out.writeBytes(bytes(footer, footer >> 8, 0, 0, 'P', 'A', 'R', '1'));
        return saved(out.toByteArray());
    }

    private static byte[] page(int entries, Encoding values, Encoding levels, byte[] body) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Util.writePageHeader(
                new PageHeader(PageType.DATA_PAGE, body.length, body.length)
                        .setData_page_header(new DataPageHeader(entries, values, levels, levels)),
                out);
        out.writeBytes(body);
        return out.toByteArray();
    }

    private static SchemaElement leaf(Type type, FieldRepetitionType repetition) {
        return new SchemaElement("a").setType(type).setRepetition_type(repetition);
    }

    private static byte[] bytes(int... values) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        IntStream.of(values).forEach(out::write);
        return out.toByteArray();
    }

    private FileIdentity saved(byte[] content) throws IOException {
        return identity(Files.write(directory.resolve("f" + files++), content));
    }

    private static FileIdentity identity(Path file) throws IOException {
        return LocalFiles.identity(file, Files.readAttributes(file, BasicFileAttributes.class));
    }
}
