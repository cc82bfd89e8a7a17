package dev.troupe.storage.orc.write;

import static dev.troupe.storage.TestStorage.assertFails;
import static dev.troupe.storage.TestStorage.batch;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.ErrorCode;
import dev.troupe.columnar.memory.MemoryBudget;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.Dictionary;
import dev.troupe.columnar.vector.DictionaryVector;
import dev.troupe.columnar.vector.Values;
import dev.troupe.storage.TestStorage;
import dev.troupe.storage.format.FormatOptions;
import dev.troupe.storage.store.LocalStore;
import dev.troupe.storage.store.NewFile;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.impl.RecordReaderImpl;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is written is read back by orc-core's reader, which shares no code with Troupe's. */
class OrcFileWriterTest {
    private final MemoryBudget budget = new MemoryBudget(64 << 20);
    private Path file;

    @BeforeEach
    void chooseFile(@TempDir Path directory) {
        file = directory.resolve("data.orc");
    }

    @AfterEach
    void leavesNothingElse() {
        assertThat(budget.reserved()).isZero();
        assertThat(TestStorage.namesIn(file.getParent())).containsExactly("data.orc");
    }

    static Stream<Arguments> columns() {
        return Stream.of(
                column(Primitive.BOOLEAN, "boolean", true, false),
                column(Primitive.TINYINT, "tinyint", Byte.MIN_VALUE, Byte.MAX_VALUE),
                column(Primitive.SMALLINT, "smallint", Short.MIN_VALUE, Short.MAX_VALUE),
                column(Primitive.INT, "int", Integer.MIN_VALUE, Integer.MAX_VALUE),
                column(Primitive.BIGINT, "bigint", Long.MIN_VALUE, Long.MAX_VALUE),
                column(Primitive.FLOAT, "float", 0.1f, Float.NaN, -0.0f),
                column(Primitive.DOUBLE, "double", 0.1, Double.NaN, -0.0, Double.NEGATIVE_INFINITY),
                column(Primitive.STRING, "string", "", "trailing ", "größer 😀"),
                column(Primitive.BINARY, "binary", new byte[] {0, -1}, new byte[0]),
                column(
                        Primitive.DATE,
                        "date",
                        LocalDate.of(1, 1, 1),
                        LocalDate.of(1582, 10, 10),
                        LocalDate.of(9999, 12, 31)),
                column(
                        Primitive.TIMESTAMP,
                        "timestamp",
                        Stream.of(
                                        "0001-01-01T00:00:00Z",
                                        "1582-10-10T12:00:00.000001Z",
                                        "1969-12-31T23:59:58.999999Z",
                                        "1969-12-31T23:59:59Z",
                                        "1969-12-31T23:59:59.000999Z",
                                        "1970-01-01T00:00:00.5Z",
                                        "2014-12-31T23:59:59.5Z",
                                        "9999-12-31T23:59:59.999999Z")
                                .map(Instant::parse)
                                .toArray()),
                column(Primitive.TIMESTAMP_NTZ, "bigint", LocalDateTime.parse("1969-12-31T23:59:59.5")),
                column(IntervalType.YEAR_TO_MONTH, "int", Period.of(-1, -2, 0)),
                column(IntervalType.DAY_TO_SECOND, "bigint", Duration.ofMillis(-1500)),
                decimals(18, 2, "9999999999999999.99", "-0.01", "100.00", "0.00"),
                decimals(38, 3, "-9223372036854775.808", "1.500", "0.000"),
                decimals(
                        38,
                        3,
                        "9".repeat(35) + ".999",
                        "-" + "9".repeat(35) + ".999",
                        "-0.001",
                        "1" + "0".repeat(30) + ".000"),
                decimals(38, 38, "0." + "0".repeat(37) + "1", "-0.5" + "0".repeat(37)));
    }

    @ParameterizedTest
    @MethodSource("columns")
    void keepsValues(DataType type, String stored, List<Object> values) throws IOException {
        StructType schema = StructType.of(new StructField("sum(a.b), ö:<x>", type));
        List<Object> withNull = new ArrayList<>(values);
        withNull.addFirst(null);
        write(schema, Map.of(), batch(schema, List.of(withNull)), batch(schema, List.of(values)));

        try (Reader reader = open()) {
            assertThat(reader.getSchema().getFieldNames()).isEqualTo(schema.names());
            assertThat(reader.getSchema().getChildren().getFirst()).hasToString(stored);
            assertThat(read(reader, type).toArray())
                    .isEqualTo(Stream.concat(withNull.stream(), values.stream()).toArray());
        }
    }

    @Test
    void writesDictionaries() throws IOException {
        StructType schema = StructType.of(new StructField("s", Primitive.STRING));
        Dictionary words = new Dictionary(
                (BytesVector) batch(schema, List.of(List.of("a", "b"))).column(0), 2);
        write(schema, Map.of(), Batch.of(3, List.of(new DictionaryVector(words, new int[] {1, 1, 0}, new boolean[] {
            false, true, false
        }))));

        try (Reader reader = open()) {
            assertThat(read(reader, Primitive.STRING)).containsExactly("b", null, "a");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void keepsDictionariesOnlyForStringsThatRecur(int batches) throws IOException {
        StructType schema = StructType.fromDDL("varied STRING, recurring STRING, `odd,name` STRING");
        List<String> all =
                IntStream.range(0, batches * 4000).mapToObj(Integer::toString).toList();
        List<String> few =
                all.stream().limit(4000).map(text -> text.substring(0, 1)).toList();
        Batch[] rows = IntStream.range(0, batches)
                .mapToObj(i -> all.subList(4000 * i, 4000 * (i + 1)))
                .map(part -> batch(schema, List.of(part, few, part)))
                .toArray(Batch[]::new);
        write(schema, Map.of(), 8 << 20, rows);

        try (Reader reader = open();
                RecordReaderImpl stripes = (RecordReaderImpl) reader.rows()) {
            assertThat(read(reader, Primitive.STRING)).isEqualTo(all);
            assertThat(stripes.readStripeFooter(reader.getStripes().getFirst()).getColumnsList().stream()
                            .skip(1)
                            .map(column -> column.getKind().name()))
                    .containsExactly("DIRECT_V2", "DICTIONARY_V2", "DIRECT_V2");
        }
    }

    @ParameterizedTest
    @CsvSource({"none,NONE", "uncompressed,NONE", "ZLIB,ZLIB", "snappy,SNAPPY", "lz4,LZ4", "lzo,LZO", "zstd,ZSTD"})
    void compresses(String option, String kind) throws IOException {
        write(TestStorage.NUMBERS, Map.of("Compression", option), TestStorage.numbers(7));

        try (Reader reader = open()) {
            assertThat(reader.getCompressionKind()).hasToString(kind);
            assertThat(read(reader, Primitive.BIGINT)).containsExactly(7L);
        }
    }

    @Test
    void refusesATimestampThatWouldReadBackWrong() {
        StructType schema = StructType.of(new StructField("t", Primitive.TIMESTAMP));
        Batch rows = batch(schema, List.of(List.of(Instant.parse("1969-12-31T23:59:59.001Z"))));
        assertFails(ErrorCode.DATETIME_OVERFLOW, () -> write(schema, Map.of(), rows))
                .hasMessageContaining("`t`");
    }

    @Test
    void reservesWhatItBuffersAndEndsStripesToStayNearItsShare() throws IOException {
        Random random = new Random(1);
        try (Reservation memory = budget.open("task");
                NewFile target = new LocalStore().create(file.toString());
                var writer =
                        new OrcFileWriter(target, TestStorage.NUMBERS, new FormatOptions(Map.of()), 1 << 20, memory)) {
            for (int i = 0; i < 300; i++) {
                writer.write(TestStorage.numbers(random.longs(2000).toArray()));
            }
            writer.finish();
            assertThat(memory.peak()).isBetween(1L << 19, 1L << 21);
            assertThat(memory.bytes()).isZero();
        }
        try (Reader reader = open()) {
            assertThat(reader.getStripes()).hasSizeGreaterThan(3);
        }
    }

    private void write(StructType schema, Map<String, String> options, Batch... batches) {
        write(schema, options, 0, batches);
    }

    private void write(StructType schema, Map<String, String> options, long bufferBytes, Batch... batches) {
        try (Reservation memory = budget.open("task");
                NewFile target = new LocalStore().create(file.toString());
                var writer = new OrcFileWriter(target, schema, new FormatOptions(options), bufferBytes, memory)) {
            Arrays.stream(batches).forEach(writer::write);
            writer.finish();
        }
    }

    private Reader open() throws IOException {
        return OrcFile.createReader(
                new org.apache.hadoop.fs.Path(file.toUri()),
                OrcFile.readerOptions(new Configuration()).useUTCTimestamp(true).convertToProlepticGregorian(true));
    }

    private static List<Object> read(Reader reader, DataType type) throws IOException {
        List<Object> values = new ArrayList<>();
        VectorizedRowBatch batch = reader.getSchema().createRowBatch();
        try (RecordReader rows = reader.rows()) {
            while (rows.nextBatch(batch)) {
                ColumnVector column = batch.cols[0];
                for (int i = 0; i < batch.size; i++) {
                    int row = column.isRepeating ? 0 : i;
                    values.add(
                            !column.noNulls && column.isNull[row] ? null : Values.toExternal(value(column, row), type));
                }
            }
        }
        return values;
    }

    private static Object value(ColumnVector column, int row) {
        return switch (column) {
            case LongColumnVector longs -> longs.vector[row];
            case DoubleColumnVector doubles -> doubles.vector[row];
            case BytesColumnVector bytes ->
                new Bytes(
                        Arrays.copyOfRange(bytes.vector[row], bytes.start[row], bytes.start[row] + bytes.length[row]));
            case DecimalColumnVector decimals ->
                decimals.vector[row].getHiveDecimal().bigDecimalValue().setScale(decimals.scale);
            case TimestampColumnVector times ->
                Math.floorDiv(times.time[row], 1000) * 1_000_000 + times.nanos[row] / 1000;
            default -> throw new AssertionError(column.type);
        };
    }

    private static Arguments decimals(int precision, int scale, String... values) {
        return column(
                new DecimalType(precision, scale),
                "decimal(%d,%d)".formatted(precision, scale),
                Arrays.stream(values).map(BigDecimal::new).toArray());
    }

    private static Arguments column(DataType type, String stored, Object... values) {
        return Arguments.of(type, stored, List.of(values));
    }
}
