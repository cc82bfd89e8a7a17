package dev.troupe.storage.orc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.columnar.domain.Domain;
import dev.troupe.columnar.domain.Range;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.storage.table.FileIdentity;
import dev.troupe.storage.table.ScanRequest;
import dev.troupe.storage.table.Split;
import dev.troupe.types.CharType;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.orc.OrcProto;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Statistics skip what cannot match, and never a row that does. */
class PruningTest {
    private static final int GROUP = ReferenceWriter.GROUP_ROWS;

    private final Scans scans = new Scans(0);
    private int files;

    @TempDir
    Path directory;

    @AfterEach
    void close() {
        scans.close();
    }

    @Test
    void skipsStripesAndRowGroups() {
        FileIdentity file = new ReferenceWriter("a:int")
                .stripeRows(3 * GROUP)
                .write(directory.resolve("f"), Scans.numbers(0, 9 * GROUP));
        StructField field = new StructField("a", Primitive.BIGINT);
        Domain domain = new Domain(List.of(new Range(3999L, false, 5000L, false)), false);

        assertThat(scans.format.splits(file, List.of(field), Map.of(0, domain)))
                .containsExactly(new Split.FileRows(file, 3 * GROUP, 3 * GROUP));
        assertThat(scans.read(file, field, domain)).isEqualTo(Scans.numbers(4000, 5000));
        // A dynamic filter arrives after the splits were made.
        assertThat(scans.read(
                        new ScanRequest(List.of(field), Map.of(0, domain), 100),
                        scans.format.splits(file, List.of(field), Map.of())))
                .isEqualTo(Scans.numbers(4000, 5000));
        assertThat(scans.read(file, field, Domain.ONLY_NULL)).isEmpty();
    }

    @Test
    void skipsByEveryTypeThatHasBounds() {
        checkSkips("boolean", 0L, 1L);
        checkSkips("double", -1.5, 2.5);
        checkSkips("float", (double) 0.1f, (double) 0.2f);
        checkSkips("decimal(10,2)", new BigDecimal("1.10"), new BigDecimal("1.11"));
        checkSkips(
                "decimal(38,0)", BigDecimal.TEN.pow(37), BigDecimal.TEN.pow(37).add(BigDecimal.ONE));
        checkSkips("date", 10L, 11L);
        checkSkips("timestamp", 0L, 86_400_000_000L);
        checkSkips("string", Bytes.of("дом"), Bytes.of("дым"));
        checkSkips("char(3)", Bytes.of("ab "), Bytes.of("ad "));
    }

    @Test
    void skipsByBloomFiltersWhereBoundsOverlap() {
        // Group g holds g, g + 4, g + 8 and so on.
        List<Long> numbers = LongStream.range(0, 4 * GROUP)
                .map(row -> row % GROUP * 4 + row / GROUP)
                .boxed()
                .toList();
        List<Bytes> texts =
                numbers.stream().map(number -> Bytes.of("é" + number)).toList();
        FileIdentity file = new ReferenceWriter("a:int,b:string")
                .options(options -> options.bloomFilterColumns("a,b").bloomFilterFpp(0.001))
                .write(directory.resolve("f"), numbers, texts);

        assertThat(scans.read(file, new StructField("a", Primitive.INT), only(2002L)))
                .isEqualTo(numbers.subList(2 * GROUP, 3 * GROUP));
        assertThat(scans.read(file, new StructField("b", Primitive.STRING), only(Bytes.of("é2001"))))
                .isEqualTo(texts.subList(GROUP, 2 * GROUP));
    }

    @Test
    void tellsNullsFromValues() {
        FileIdentity file = groups("int", Collections.nCopies(1, null), List.of(1L), Arrays.asList(2L, null));
        StructField field = new StructField("a", Primitive.INT);

        assertThat(scans.read(file, field, Domain.ONLY_NULL)).hasSize(2 * GROUP).containsOnly(null, 2L);
        assertThat(scans.read(file, field, Domain.NOT_NULL)).hasSize(2 * GROUP).containsOnly(null, 1L, 2L);
    }

    @Test
    void findsNanAndEitherZero() {
        for (String type : List.of("float", "double")) {
            checkFinds(
                    type,
                    List.of(1.0, Double.NaN),
                    List.of(Double.NaN, 2.0),
                    List.of(Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY),
                    List.of(-0.0),
                    List.of(0.0));
            assertThat(scans.read(groups(type, List.of(-0.0)), new StructField("a", Primitive.DOUBLE), only(0.0)))
                    .hasSize(GROUP);
        }
    }

    @Test
    void findsStringsThatWritersOrderOrRecordDifferently() {
        String longText = "x".repeat(1023);
        checkFinds(
                "string",
                List.of(Bytes.of("Ａ"), Bytes.of("😀")),
                List.of(Bytes.of(longText + "éa"), Bytes.of(longText + "ab"), Bytes.of(longText + "😀")),
                List.of(new Bytes(new byte[] {'a', (byte) 0x80}), new Bytes(new byte[] {'a', (byte) 0xFF, (byte) 0xFF
                })),
                List.of(Bytes.of("")));
    }

    @Test
    void findsStringsWhoseOrderPaddingChanges() {
        List<Bytes> values = Stream.of("k", "k\t", "km").map(Bytes::of).toList();
        for (String stored : List.of("char(4)", "string")) {
            FileIdentity file = groups(stored, values, values.subList(0, 2), values.subList(0, 1));
            for (DataType type : List.of(Primitive.STRING, new CharType(4, false), new CharType(6, false))) {
                checkFinds(file, new StructField("a", type));
            }
        }
    }

    @Test
    void findsTimestampsBetweenMilliseconds() {
        checkFinds(
                "timestamp", List.of(1_000_001L, 1_000_999L), List.of(-5_000_001L, -5_999_999L), List.of(-7_999_500L));
    }

    @Test
    void distrustsWritersWithKnownFaults() throws IOException {
        BigDecimal other = new BigDecimal("9.00");
        StructField field = new StructField("a", new DecimalType(10, 2));
        FileIdentity file = groups("decimal(10,2)", List.of(new BigDecimal("1.00")));

        assertThat(scans.read(withWriterVersion(file, 7), field, only(other))).isEmpty();
        assertThat(scans.read(withWriterVersion(file, 6), field, only(other))).hasSize(GROUP);
        assertThat(scans.read(withWriterVersion(file, 0), field, only(other))).hasSize(GROUP);
    }

    private FileIdentity withWriterVersion(FileIdentity file, int version) throws IOException {
        byte[] bytes = Files.readAllBytes(Path.of(file.path()));
        int length = bytes[bytes.length - 1];
        int from = bytes.length - 1 - length;
        byte[] postscript = OrcProto.PostScript.parseFrom(ByteBuffer.wrap(bytes, from, length)).toBuilder()
                .setWriterVersion(version)
                .build()
                .toByteArray();
        System.arraycopy(postscript, 0, bytes, from, length);
        return Scans.identity(Files.write(directory.resolve("version" + version), bytes));
    }

    private void checkSkips(String type, Object first, Object second) {
        FileIdentity file = groups(type, List.of(first), List.of(second));
        StructField field = scans.format.summary(file).schema().field(0);

        assertThat(scans.read(file, field, only(first))).as(type).isEqualTo(Collections.nCopies(GROUP, first));
        assertThat(scans.read(file, field, only(second))).as(type).isEqualTo(Collections.nCopies(GROUP, second));
    }

    private void checkFinds(String type, List<?>... groups) {
        FileIdentity file = groups(type, groups);
        checkFinds(file, scans.format.summary(file).schema().field(0));
    }

    /** A scan for any one value returns as many of it as a scan of everything. */
    private void checkFinds(FileIdentity file, StructField field) {
        List<Object> all = scans.read(file, field, Domain.ALL);
        for (Object value : new HashSet<>(all)) {
            assertThat(Collections.frequency(scans.read(file, field, only(value)), value))
                    .as("%s", value)
                    .isEqualTo(Collections.frequency(all, value));
        }
    }

    /** A file with a row group for each list, filled with its values in turn. */
    private FileIdentity groups(String type, List<?>... groups) {
        List<@Nullable Object> column = new ArrayList<>();
        for (List<?> values : groups) {
            IntStream.range(0, GROUP).forEach(row -> column.add(values.get(row % values.size())));
        }
        return new ReferenceWriter("a:" + type).write(directory.resolve("file" + files++), column);
    }

    private static Domain only(Object value) {
        return new Domain(List.of(Range.point(value)), false);
    }
}
