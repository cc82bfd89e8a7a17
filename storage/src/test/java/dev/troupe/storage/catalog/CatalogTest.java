package dev.troupe.storage.catalog;

import static dev.troupe.storage.TestStorage.NUMBERS;
import static dev.troupe.storage.TestStorage.assertFails;
import static dev.troupe.storage.TestStorage.batch;
import static dev.troupe.storage.TestStorage.namesIn;
import static dev.troupe.storage.TestStorage.numbers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.troupe.ErrorCode;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.storage.TestStorage;
import dev.troupe.storage.load.Load;
import dev.troupe.storage.store.LocalFiles;
import dev.troupe.storage.table.ColumnStatistics;
import dev.troupe.storage.table.Table;
import dev.troupe.types.CharType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two catalogs on one warehouse share nothing but its files, as two processes would. */
class CatalogTest {
    private static final List<String> T = List.of("t");

    @AutoClose
    private TestStorage data;

    @AutoClose
    private TestStorage otherProcess;

    private Path warehouse;
    private Path files;
    private Catalog catalog;
    private Catalog other;

    @BeforeEach
    void open(@TempDir Path root) throws IOException {
        warehouse = root.resolve("warehouse");
        files = Files.createDirectory(root.resolve("it's \"${here}\""));
        data = new TestStorage(warehouse.toString());
        otherProcess = new TestStorage(warehouse.toString());
        catalog = data.storage.catalog();
        other = otherProcess.storage.catalog();
    }

    @Test
    void othersSeeCreatesAndDropsAndTheFilesStay() {
        data.append(files, NUMBERS, numbers(1, 2));
        assertThat(other.table(T)).isEmpty();
        assertThat(other.tableNames()).isEmpty();
        assertThat(other.drop(T)).isFalse();
        assertThat(warehouse).doesNotExist();

        assertThat(create(catalog, "T", List.of())).isTrue();
        assertThat(create(other, "t", List.of())).isFalse();
        assertThat(other.tableNames()).containsExactly("t");
        assertThat(data.read(other.table(List.of("DEFAULT", "t")).orElseThrow(), 0))
                .containsExactly(1L, 2L);

        assertThat(catalog.drop(T)).isTrue();
        assertThat(other.table(T)).isEmpty();
        assertThat(other.tableNames()).isEmpty();
        assertThat(data.read(files)).containsExactly(1L, 2L);
        assertThat(create(other, "t", List.of())).isTrue();
        assertThat(catalog.columns(T)).contains(NUMBERS);
    }

    @Test
    void keepsEveryKindOfColumn() {
        List<StructField> columns = List.of(
                new StructField("a.b \"c\" ${d}\n😀", Primitive.TIMESTAMP_NTZ, false),
                new StructField("d", new DecimalType(38, 7)),
                new StructField("c", new CharType(3, false)),
                new StructField("v", new CharType(9, true)),
                new StructField("i", new IntervalType(IntervalType.Unit.HOUR, IntervalType.Unit.MINUTE)));
        create(catalog, "t", columns);

        assertThat(other.columns(T)).contains(new StructType(columns));
        assertThat(other.table(T).orElseThrow().rowCount()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"..", "../out", "a/b", "a\\b", "", ".", "a b", "a\0"})
    void refusesNamesThatAreNotPlain(String name) {
        assertFails(ErrorCode.INVALID_PARAMETER_VALUE, () -> create(catalog, name, NUMBERS.fields()));
        assertFails(
                ErrorCode.SCHEMA_NOT_FOUND,
                () -> catalog.create(List.of(name, "t"), NUMBERS.fields(), "orc", files.toString(), Map.of()));
        assertThat(catalog.table(List.of(name))).isEmpty();
        assertThat(catalog.drop(List.of(name))).isFalse();
        assertThat(namesIn(files.getParent())).hasSize(1);
    }

    @Test
    void aFailedCreateLeavesNothing() {
        assertFails(ErrorCode.UNABLE_TO_INFER_SCHEMA, () -> create(catalog, "t", List.of()));
        assertFails(
                ErrorCode.COLUMN_ALREADY_EXISTS, () -> create(catalog, "t", Collections.nCopies(2, NUMBERS.field(0))));
        assertFails(
                ErrorCode.PATH_NOT_FOUND, () -> catalog.create(T, List.of(), "orc", warehouse + "-missing", Map.of()));
        assertThat(warehouse).doesNotExist();
    }

    @Test
    void ofRacingCreatesExactlyOneWins() {
        for (int round = 0; round < 10; round++) {
            List<Boolean> won = race(
                    6,
                    i -> create(i % 2 == 0 ? catalog : other, "t", List.of(new StructField("c" + i, Primitive.INT))));

            assertThat(won).containsOnlyOnce(true);
            assertThat(other.columns(T).orElseThrow().names()).containsExactly("c" + won.indexOf(true));
            assertThat(catalog.drop(T)).isTrue();
        }
        assertThat(namesIn(warehouse.resolve("default/t/_manifests"))).hasSize(20);
    }

    @Test
    void racingUpdatesAreAllKept() {
        List<StructField> columns = IntStream.range(0, 6)
                .mapToObj(i -> new StructField("c" + i, Primitive.BIGINT))
                .toList();
        create(catalog, "t", columns);
        race(6, i -> analyze(i % 2 == 0 ? catalog : other, List.of("c" + i), numbers(i)));

        Table table = catalog.table(T).orElseThrow();
        assertThat(IntStream.range(0, 6).mapToObj(i -> table.statistics(i).max()))
                .containsExactly(0L, 1L, 2L, 3L, 4L, 5L);
    }

    @Test
    void analyzeMergesWhatTasksReport() {
        StructType schema = StructType.of(
                new StructField("s", Primitive.STRING),
                new StructField("x", Primitive.DOUBLE),
                new StructField("d", new DecimalType(30, 1)),
                new StructField("none", Primitive.DATE));
        BigDecimal huge = new BigDecimal("-" + "9".repeat(29) + ".5");
        BigDecimal one = new BigDecimal("1.0");
        List<Object> nulls = Arrays.asList(null, null);
        create(catalog, "t", schema.fields());
        analyze(
                catalog,
                null,
                batch(schema, List.of(Arrays.asList("a +%", null), List.of(Double.NaN, 0.0), List.of(one, one), nulls)),
                batch(schema, List.of(List.of("é", "é"), List.of(-0.0, -1.5), List.of(one, huge), nulls)));

        Table table = other.table(T).orElseThrow();
        assertThat(IntStream.range(0, 4).mapToObj(table::statistics))
                .containsExactly(
                        new ColumnStatistics(0.25, 2, Bytes.of("a +%"), Bytes.of("é"), 8 / 3.0),
                        new ColumnStatistics(0, 3, -1.5, Double.NaN, 8),
                        new ColumnStatistics(0, 2, huge, one, 8),
                        new ColumnStatistics(1, 0, null, null, 0));
    }

    @Test
    void statisticsLastAsLongAsTheFiles() {
        data.append(files, NUMBERS, numbers(1, 2));
        create(catalog, "t", List.of());
        // Other rows than the files have, which tells these statistics from estimates.
        analyze(
                catalog,
                List.of("N"),
                numbers(LongStream.range(0, 60_000).toArray()),
                numbers(LongStream.range(40_000, 100_000).toArray()));
        assertThat(other.table(T).orElseThrow().statistics(0).distinct()).isCloseTo(100_000, withinPercentage(3));

        data.append(files, NUMBERS, numbers(3));
        assertThat(other.table(T).orElseThrow().statistics(0)).isEqualTo(new ColumnStatistics(0, 3, 1L, 3L, 8));
    }

    @Test
    void analyzeNeitherGuessesAColumnNorRevivesATable() {
        create(catalog, "t", NUMBERS.fields());
        assertFails(ErrorCode.UNRESOLVED_COLUMN, () -> catalog.survey(T, List.of("nn")))
                .hasMessageContaining("mean `n`");

        try (Load load = catalog.survey(T, null).orElseThrow().load()) {
            other.drop(T);
            assertFails(ErrorCode.TABLE_OR_VIEW_NOT_FOUND, () -> load.commit(List.of(data.task(load, numbers(1)))));
        }
        assertThat(catalog.table(T)).isEmpty();
    }

    @Test
    void refusesManifestsFromTheFutureAndDamagedOnes() throws IOException {
        create(catalog, "t", NUMBERS.fields());
        Path next = Files.writeString(warehouse.resolve("default/t/_manifests/v2.json"), "{\"formatVersion\": 99}");

        assertFails(ErrorCode.UNSUPPORTED_FORMAT_VERSION, () -> catalog.table(T))
                .hasMessageContainingAll("99", "v2.json");
        assertFails(ErrorCode.UNSUPPORTED_FORMAT_VERSION, () -> catalog.drop(T));
        assertThat(catalog.tableNames()).containsExactly("t");
        Files.writeString(next, "{\"formatVersion\": 1, ");
        assertFails(ErrorCode.FAILED_READ_FILE, () -> catalog.table(T)).hasMessageContaining("v2.json");
    }

    @Test
    void noticesThatTheWarehouseWasRemoved() throws IOException {
        create(catalog, "t", NUMBERS.fields());
        assertThat(catalog.table(T)).isPresent();
        LocalFiles.deleteTree(warehouse);

        assertThat(catalog.table(T)).isEmpty();
        assertThat(create(catalog, "t", NUMBERS.fields())).isTrue();
        assertThat(other.table(T)).isPresent();
    }

    @Test
    void aTemporaryWarehouseEndsWithItsCatalog() {
        String name = "t" + UUID.randomUUID().toString().replace('-', '_');
        Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
        Supplier<Stream<Path>> homes = () -> namesIn(temporary).stream()
                .filter(entry -> entry.startsWith("troupe-warehouse-"))
                .map(temporary::resolve)
                .filter(root -> Files.exists(root.resolve("default").resolve(name)));
        List<Path> used;
        try (TestStorage unnamed = new TestStorage()) {
            create(unnamed.storage.catalog(), name, NUMBERS.fields());
            used = homes.get().toList();
        }
        assertThat(used).singleElement().satisfies(root -> assertThat(root).doesNotExist());
    }

    private boolean create(Catalog in, String name, List<StructField> columns) {
        return in.create(List.of(name), columns, "orc", files.toString(), Map.of());
    }

    private boolean analyze(Catalog in, List<String> columns, Batch... tasks) {
        try (Load load = in.survey(T, columns).orElseThrow().load()) {
            load.commit(Arrays.stream(tasks)
                    .map(rows -> data.task(load, rows, Batch.of(0, List.of())))
                    .toList());
        }
        return true;
    }

    private static List<Boolean> race(int threads, IntFunction<Boolean> action) {
        Phaser start = new Phaser(threads);
        List<CompletableFuture<Boolean>> outcomes = IntStream.range(0, threads)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> {
                            start.arriveAndAwaitAdvance();
                            return action.apply(i);
                        },
                        Thread.ofPlatform()::start))
                .toList();
        return outcomes.stream().map(CompletableFuture::join).toList();
    }
}
