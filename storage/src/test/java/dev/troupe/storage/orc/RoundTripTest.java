package dev.troupe.storage.orc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.columnar.domain.Domain;
import dev.troupe.columnar.domain.Range;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.columnar.stream.Poll;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Values;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.storage.table.FileIdentity;
import dev.troupe.storage.table.FileSummary;
import dev.troupe.storage.table.ScanRequest;
import dev.troupe.storage.table.Split;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What orc-core writes comes back, whatever its layout, whichever rows are asked for, and whether or not it is cached. */
class RoundTripTest {
    private static final int ROWS = 9_000;

    @TempDir
    Path directory;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("seeds", 18));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void returnsWhatWasWritten(int seed) {
        Random random = new Random(seed * 7919L);
        List<?>[] columns = new RandomColumns(random, ROWS).columns();
        int stride = new int[] {0, 1000, 1000, 1001, 4000}[random.nextInt(5)];
        FileIdentity file = writer(seed, stride, random).write(directory.resolve("file.orc"), columns);

        for (long cacheBytes : new long[] {0, 60_000, 1 << 26}) {
            try (Scans scans = new Scans(cacheBytes)) {
                FileSummary summary = scans.format.summary(file);
                for (int pass = 0; pass < 3; pass++) {
                    checkScan(scans, file, summary.schema(), columns, random);
                    assertThat(scans.budget.reserved()).isLessThanOrEqualTo(cacheBytes);
                }
                if (cacheBytes == 0) {
                    List<? extends List<?>> reference = ReferenceReader.columns(Path.of(file.path()));
                    for (int i = 0; i < columns.length; i++) {
                        assertThat(scans.read(file, i)).isEqualTo(columns[i]).isEqualTo(reference.get(i));
                        checkSummary(summary.columns().get(i), columns[i], stride > 0);
                    }
                }
            }
        }
    }

    private static ReferenceWriter writer(int seed, int stride, Random random) {
        CompressionKind[] codecs = CompressionKind.values();
        CompressionKind codec = codecs[seed % codecs.length];
        // Brotli's encoder takes too long to set up for every one of many tiny chunks.
        int chunkBytes =
                codec == CompressionKind.BROTLI ? 1 << 16 : new int[] {200, 3_000, 10_000, 1 << 18}[random.nextInt(4)];
        ReferenceWriter writer = new ReferenceWriter(RandomColumns.FIELDS)
                .stripeRows(random.nextBoolean() ? ROWS + 1 : random.nextInt(2_000, 6_000))
                .dictionaries(seed % 2 == 0)
                .options(options -> options.compress(codec)
                        .bufferSize(chunkBytes)
                        .enforceBufferSize()
                        .rowIndexStride(stride)
                        .version(seed % 5 == 0 ? OrcFile.Version.V_0_11 : OrcFile.Version.V_0_12)
                        .encodingStrategy(
                                random.nextBoolean()
                                        ? OrcFile.EncodingStrategy.SPEED
                                        : OrcFile.EncodingStrategy.COMPRESSION));
        return random.nextInt(3) == 0 ? writer.fixedScales() : writer;
    }

    /** orc-core gathers statistics only as it builds an index. Without one it notes zeros, which must not be believed. */
    private static void checkSummary(FileSummary.ColumnSummary summary, List<?> values, boolean indexed) {
        Domain bounds = new Domain(List.of(summary.bounds()), false);
        assertThat(summary.nullCount())
                .isEqualTo(indexed ? values.stream().filter(Objects::isNull).count() : -1);
        assertThat(values.stream().filter(Objects::nonNull).filter(value -> !bounds.overlaps(Range.point(value))))
                .isEmpty();
    }

    /** Scans some runs of rows in any order, and asks each batch for a different part of each column. */
    private static void checkScan(Scans scans, FileIdentity file, StructType schema, List<?>[] columns, Random random) {
        List<Split.FileRows> splits = new ArrayList<>(scans.format.splits(file, schema.fields(), Map.of()));
        for (int i = 0; i < 3; i++) {
            int first = random.nextInt(ROWS);
            splits.add(new Split.FileRows(file, first, random.nextInt(Math.min(1500, ROWS - first) + 1)));
        }
        Collections.shuffle(splits, random);
        List<Long> expectedIds = splits.stream()
                .flatMap(split -> LongStream.range(split.firstRow(), split.firstRow() + split.rowCount())
                        .boxed())
                .toList();
        int batchRows = new int[] {37, 700, 2560}[random.nextInt(3)];
        double skipped = new double[] {0, 0.3, 0.9}[random.nextInt(3)];

        try (Reservation memory = scans.budget.open("test");
                BatchSource source =
                        scans.format.scan(new ScanRequest(schema.fields(), Map.of(), batchRows), splits, memory)) {
            BatchSource.Reader reader = source.newReader();
            List<Long> ids = new ArrayList<>();
            while (reader.poll() instanceof Poll.Ready(Batch batch)) {
                assertThat(batch.size()).isBetween(1, batchRows);
                long[] numbers = ((LongVector) batch.column(0)).values();
                Arrays.stream(numbers, 0, batch.size()).forEach(ids::add);
                for (int i = 1; i < columns.length; i++) {
                    if (random.nextDouble() >= skipped) {
                        checkColumn(batch, i, schema.field(i), columns[i].subList((int) numbers[0], ROWS), random);
                    }
                }
            }
            assertThat(ids).isEqualTo(expectedIds);
            assertThat(memory.bytes()).isZero();
        }
    }

    /** Earlier answers must stay valid while later ones are made. */
    private static void checkColumn(Batch batch, int index, StructField field, List<?> expected, Random random) {
        List<Runnable> checks = new ArrayList<>();
        for (int request = random.nextInt(3); request >= 0; request--) {
            int kind = random.nextInt(5);
            IntStream some = random.ints(random.nextInt(batch.size() / 8 + 2), 0, batch.size());
            int[] rows = (kind == 0 ? IntStream.range(0, batch.size()) : kind == 1 ? some : some.sorted()).toArray();
            Vector vector = kind == 0 ? batch.column(index) : batch.gather(index, rows, rows.length, new Scratch());
            checks.add(() -> {
                for (int i = 0; i < rows.length; i++) {
                    Object actual = Values.get(vector, i, field.dataType());
                    if (!Objects.equals(actual, expected.get(rows[i]))) {
                        assertThat(actual)
                                .as("%s, row %d of its batch", field.name(), rows[i])
                                .isEqualTo(expected.get(rows[i]));
                    }
                }
            });
        }
        checks.forEach(Runnable::run);
    }
}
