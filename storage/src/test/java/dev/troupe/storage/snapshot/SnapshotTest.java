package dev.troupe.storage.snapshot;

import static dev.troupe.storage.TestStorage.NUMBERS;
import static dev.troupe.storage.TestStorage.batch;
import static dev.troupe.storage.TestStorage.numbers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Values;
import dev.troupe.storage.TestStorage;
import dev.troupe.storage.table.ColumnStatistics;
import dev.troupe.storage.table.Table;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnapshotTest {
    private static final int FILES = 8;
    private static final int FILE_ROWS = 60_000;
    private static final int ROWS = FILES * FILE_ROWS;

    @AutoClose
    private final TestStorage data = new TestStorage();

    @TempDir
    private Path root;

    @Test
    void estimatesDistinctValuesHoweverTheyLie() {
        Random random = new Random(7);
        // Values are spread out, so that their bounds give nothing away.
        Map<String, LongUnaryOperator> shapes = new TreeMap<>(Map.of(
                "unique",
                row -> row * 1000,
                "clustered",
                row -> row / 4 * 1000,
                "interleaved",
                row -> (row / 16 * 2 + row % 2) * 1000,
                "sorted",
                row -> row / 200 * 1000,
                "scattered",
                _ -> random.nextLong(50_000) * 1000,
                "periodic",
                row -> row % 2500 * 1000,
                "few",
                _ -> random.nextLong(7) * 1000,
                "mostly one",
                row -> row % 10 == 0 ? row * 1000 : 0,
                "constant",
                _ -> 5));
        List<long[]> columns = shapes.values().stream()
                .map(shape -> LongStream.range(0, ROWS).map(shape).toArray())
                .toList();
        StructType schema = new StructType(shapes.keySet().stream()
                .map(name -> new StructField(name, Primitive.BIGINT))
                .toList());
        Batch[] files = IntStream.range(0, FILES)
                .mapToObj(file -> Batch.of(
                        FILE_ROWS,
                        columns.stream()
                                .map(all -> new LongVector(
                                        Arrays.copyOfRange(all, file * FILE_ROWS, (file + 1) * FILE_ROWS), null))
                                .toList()))
                .toArray(Batch[]::new);
        Table table = data.open(data.append(root, schema, files));

        for (int i = 0; i < schema.size(); i++) {
            double truth = (double) Arrays.stream(columns.get(i)).distinct().count();
            assertThat(table.statistics(i).distinct())
                    .as(schema.field(i).name())
                    .isCloseTo(truth, withinPercentage(25));
        }

        long[] unique = ((LongVector) table.sample().column(schema.names().indexOf("unique"))).values();
        long[] clustered = ((LongVector) table.sample().column(schema.names().indexOf("clustered"))).values();
        int[] rowsByFile = new int[FILES];
        for (int row = 0; row < table.sample().size(); row++) {
            rowsByFile[(int) (unique[row] / 1000 / FILE_ROWS)]++;
            assertThat(clustered[row]).isEqualTo(unique[row] / 4000 * 1000);
        }
        assertThat(Arrays.stream(rowsByFile).boxed())
                .allSatisfy(rows -> assertThat(rows).isBetween(100, 160));
    }

    @Test
    void knowsASmallTableExactly() {
        StructType schema = StructType.of(new StructField("s", Primitive.STRING));
        data.append(
                root,
                schema,
                batch(schema, List.of(Arrays.asList("bb", null, "a"))),
                batch(schema, List.of(List.of("bb", "cccc"))));
        Table table = data.open(root);

        assertThat(table.statistics(0)).isEqualTo(new ColumnStatistics(0.2, 3, Bytes.of("a"), Bytes.of("cccc"), 2.25));
        assertThat(table.sample().size()).isEqualTo(5);
        assertThat(Values.get(table.sample().column(0), 4, Primitive.STRING)).isEqualTo(Bytes.of("cccc"));
    }

    @Test
    void knowsAnEmptyTable() {
        Table table = data.open(data.append(root, NUMBERS, numbers()));

        assertThat(table.sample().size()).isZero();
        assertThat(table.statistics(0)).isEqualTo(new ColumnStatistics(0, 0, null, null, 8));
    }

    @Test
    void samplesFewerRowsWhenTheyAreLong() {
        StructType schema = StructType.of(new StructField("s", Primitive.STRING));
        data.append(root, schema, batch(schema, List.of(Collections.nCopies(500, "x".repeat(1 << 14)))));

        assertThat(data.open(root).sample().size()).isEqualTo(64);
    }
}
