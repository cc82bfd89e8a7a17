package dev.troupe.storage.load;

import static dev.troupe.storage.TestStorage.NUMBERS;
import static dev.troupe.storage.TestStorage.assertFails;
import static dev.troupe.storage.TestStorage.namesIn;
import static dev.troupe.storage.TestStorage.numbers;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.ErrorCode;
import dev.troupe.SaveMode;
import dev.troupe.storage.TestStorage;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FileLoadTest {
    @AutoClose
    private final TestStorage data = new TestStorage();

    private Path root;
    private Path target;

    @BeforeEach
    void chooseTarget(@TempDir Path directory) {
        root = directory;
        target = root.resolve("t");
    }

    @Test
    void showsNothingUntilCommitAndThenOneFileForEachBusyWriter() {
        try (Load load = data.begin(NUMBERS, target, SaveMode.ErrorIfExists)) {
            List<byte[]> reports =
                    List.of(data.task(load, numbers(1), numbers()), data.task(load), data.task(load, numbers(2)));
            assertThat(target).doesNotExist();
            load.commit(reports);
        }
        assertThat(namesIn(root)).containsExactly("t");
        assertThat(String.join(" ", namesIn(target)))
                .matches("_SUCCESS part-00000-\\S+\\.zstd\\.orc part-00001-\\S+\\.zstd\\.orc");
        assertThat(data.read(target)).containsExactly(1L, 2L);
    }

    @Test
    void dropsTheFilesOfATaskThatDidNotReport() {
        try (Load load = data.begin(NUMBERS, target, SaveMode.Append)) {
            data.task(load, numbers(1));
            load.commit(List.of(data.task(load, numbers(2))));
        }
        assertThat(data.read(target)).containsExactly(2L);
    }

    @Test
    void anEmptyResultKeepsItsSchema() {
        data.append(target, NUMBERS, numbers(), numbers());

        assertThat(namesIn(target)).hasSize(2);
        assertThat(data.open(target).schema().names()).containsExactly("n");
        assertThat(data.read(target)).isEmpty();
    }

    @Test
    void followsTheSaveMode() {
        data.append(target, NUMBERS, numbers(1));

        assertFails(ErrorCode.PATH_ALREADY_EXISTS, () -> data.begin(NUMBERS, target, SaveMode.ErrorIfExists));
        assertThat(data.storage.write(NUMBERS, "orc", target.toString(), SaveMode.Ignore, Map.of()))
                .isEmpty();
        data.append(target, NUMBERS, numbers(2));
        assertThat(data.read(target)).containsExactlyInAnyOrder(1L, 2L);
        assertThat(namesIn(target)).hasSize(3);

        try (Load load = data.begin(NUMBERS, target, SaveMode.Overwrite)) {
            byte[] report = data.task(load, numbers(3));
            assertThat(data.read(target)).containsExactlyInAnyOrder(1L, 2L);
            load.commit(List.of(report));
        }
        assertThat(data.read(target)).containsExactly(3L);
        assertThat(namesIn(root)).containsExactly("t");
    }

    @ParameterizedTest
    @EnumSource(SaveMode.class)
    void followsTheSaveModeWhenTheTargetAppearsMeanwhile(SaveMode mode) {
        try (Load load = data.begin(NUMBERS, target, mode)) {
            List<byte[]> reports = List.of(data.task(load, numbers(2)));
            data.append(target, NUMBERS, numbers(1));
            if (mode == SaveMode.ErrorIfExists) {
                assertFails(ErrorCode.PATH_ALREADY_EXISTS, () -> load.commit(reports));
            } else {
                load.commit(reports);
            }
        }
        List<Long> expected = switch (mode) {
            case ErrorIfExists, Ignore -> List.of(1L);
            case Overwrite -> List.of(2L);
            case Append -> List.of(1L, 2L);
        };
        assertThat(data.read(target)).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(namesIn(root)).containsExactly("t");
    }

    @ParameterizedTest
    @EnumSource(names = {"Overwrite", "Append"})
    void anAbandonedWriteLeavesNoTrace(SaveMode mode) {
        List<String> before = namesIn(data.append(target, NUMBERS, numbers(1)));
        for (Path path : List.of(target, root.resolve("new/deep/t"))) {
            try (Load load = data.begin(NUMBERS, path, mode)) {
                data.task(load, numbers(2));
            }
        }
        assertThat(namesIn(root)).containsExactly("t");
        assertThat(namesIn(target)).isEqualTo(before);
    }

    @Test
    void aReaderSeesEachAppendWholeOrNotAtAll() {
        data.append(target, NUMBERS, numbers(1), numbers(1), numbers(1));
        Runnable appender = () ->
                IntStream.range(0, 8).forEach(_ -> data.append(target, NUMBERS, numbers(1), numbers(1), numbers(1)));
        CompletableFuture<Void> appends = CompletableFuture.allOf(
                Stream.generate(() -> CompletableFuture.runAsync(appender, Thread.ofPlatform()::start))
                        .limit(2)
                        .toArray(CompletableFuture<?>[]::new));
        while (!appends.isDone()) {
            assertThat(data.open(target).rowCount() % 3).isZero();
        }
        appends.join();
        assertThat(data.open(target).rowCount()).isEqualTo(3 * 17);
    }

    @Test
    void anAppendThatCrashedHalfwayStaysHidden() throws IOException {
        data.append(target, NUMBERS, numbers(1));
        Files.createFile(target.resolve("_troupe-pending-crashed"));
        Files.copy(target.resolve(namesIn(target).getLast()), target.resolve("part-00000-crashed.zstd.orc"));

        assertThat(data.read(target)).containsExactly(1L);
    }

    @Test
    void overwritesWhatALinkPointsAtAndFollowsNoLinkWithin() throws IOException {
        Path other = data.append(root.resolve("other"), NUMBERS, numbers(9));
        Path link = Files.createSymbolicLink(root.resolve("link"), data.append(target, NUMBERS, numbers(1)));
        Files.createSymbolicLink(target.resolve("inner"), other);
        try (Load load = data.begin(NUMBERS, link, SaveMode.Overwrite)) {
            load.commit(List.of(data.task(load, numbers(2))));
        }
        assertThat(link).isSymbolicLink();
        assertThat(data.read(target)).containsExactly(2L);
        assertThat(data.read(other)).containsExactly(9L);
    }

    @Test
    void refusesWhatCannotBeWrittenBeforeTouchingAnything() throws IOException {
        StructType twice = StructType.of(new StructField("a", Primitive.INT), new StructField("A", Primitive.INT));
        assertFails(ErrorCode.COLUMN_ALREADY_EXISTS, () -> data.begin(twice, target, SaveMode.Overwrite));
        for (StructField column : List.of(
                new StructField("a", Primitive.VOID),
                new StructField("a`b", Primitive.INT),
                new StructField("", Primitive.INT))) {
            assertFails(
                    ErrorCode.UNSUPPORTED_FEATURE, () -> data.begin(StructType.of(column), target, SaveMode.Overwrite));
        }
        assertFails(ErrorCode.UNSUPPORTED_FEATURE, () -> data.begin(StructType.of(), target, SaveMode.Overwrite));
        for (Map<String, String> options : List.of(Map.of("compression", "gzip"), Map.of("header", "true"))) {
            assertFails(
                    ErrorCode.INVALID_PARAMETER_VALUE,
                    () -> data.storage.write(NUMBERS, "orc", target.toString(), SaveMode.Overwrite, options));
        }
        assertThat(root).isEmptyDirectory();

        Files.writeString(target, "a file");
        assertFails(ErrorCode.PATH_ALREADY_EXISTS, () -> data.begin(NUMBERS, target, SaveMode.Append));
        assertFails(
                ErrorCode.FAILED_WRITE_FILE, () -> data.begin(NUMBERS, target.resolve("below"), SaveMode.Overwrite));
        assertThat(target).hasContent("a file");
    }

    @Test
    void refusesToOverwriteTheCatalog() {
        try (TestStorage kept = new TestStorage(root.resolve("warehouse").toString())) {
            assertFails(ErrorCode.FAILED_WRITE_FILE, () -> kept.begin(NUMBERS, root, SaveMode.Overwrite));
        }
    }
}
