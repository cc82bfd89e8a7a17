package dev.troupe.storage;

import static dev.troupe.storage.TestStorage.NUMBERS;
import static dev.troupe.storage.TestStorage.assertFails;
import static dev.troupe.storage.TestStorage.batch;
import static dev.troupe.storage.TestStorage.numbers;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.ErrorCode;
import dev.troupe.storage.table.RangeTable;
import dev.troupe.storage.table.Table;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StorageTest {
    @AutoClose
    private final TestStorage data = new TestStorage();

    @TempDir
    private Path root;

    @Test
    void readsFilesDirectoriesAndGlobs() {
        Path first = data.append(root.resolve("day1"), NUMBERS, numbers(1), numbers(2));
        data.append(root.resolve("day2"), NUMBERS, numbers(3));
        data.append(root.resolve("other"), NUMBERS, numbers(4));

        assertThat(data.read(first)).containsExactly(1L, 2L);
        assertThat(data.read(first.resolve("part-00001-*"))).containsExactly(2L);
        assertThat(data.read(root.resolve("day?"))).containsExactly(1L, 2L, 3L);
        assertThat(data.read(root.resolve("{day2,other}/*"))).containsExactly(3L, 4L);
        assertThat(data.read(root.resolve("day[^1]"))).containsExactly(3L);
        assertThat(data.open("file://" + first, Map.of()).rowCount()).isEqualTo(2);
        assertThat(data.open("file:" + first, Map.of("PATHGLOBFILTER", "part-00000*"))
                        .rowCount())
                .isEqualTo(1);
    }

    @Test
    void aNameThatExistsIsNoGlob() {
        data.append(root.resolve("a"), NUMBERS, numbers(1));
        assertThat(data.read(data.append(root.resolve("[a]"), NUMBERS, numbers(2))))
                .containsExactly(2L);
    }

    @Test
    void passesOverHiddenAndEmptyFiles() throws IOException {
        data.append(root, NUMBERS, numbers(1));
        Files.writeString(root.resolve(".part.crc"), "not ORC");
        Files.writeString(root.resolve("_metadata"), "not ORC");
        Files.createFile(root.resolve("empty.orc"));
        data.append(root.resolve("_temporary"), NUMBERS, numbers(2));

        assertThat(data.open(root.toString(), Map.of("recursiveFileLookup", "true"))
                        .rowCount())
                .isEqualTo(1);
    }

    @Test
    void readsSubdirectoriesOnlyOnRequest() {
        data.append(root, NUMBERS, numbers(1));
        data.append(root.resolve("sub/deeper"), NUMBERS, numbers(2));

        assertThat(data.read(root)).containsExactly(1L);
        assertThat(data.read(data.open(root.toString(), Map.of("recursiveFileLookup", "true")), 0))
                .containsExactly(1L, 2L);
        assertFails(ErrorCode.UNABLE_TO_INFER_SCHEMA, () -> data.open(root.resolve("sub")))
                .hasMessageContaining("recursiveFileLookup");
    }

    @Test
    void refusesPartitionDirectoriesBelowOthers() {
        data.append(root, NUMBERS, numbers(1));
        Path partition = data.append(root.resolve("sub/year=2020"), NUMBERS, numbers(2));

        assertFails(ErrorCode.UNABLE_TO_INFER_SCHEMA, () -> data.open(root)).hasMessageContaining("year=2020");
        assertThat(data.read(partition)).containsExactly(2L);
    }

    @Test
    void explainsBadInput() throws IOException {
        assertFails(ErrorCode.PATH_NOT_FOUND, () -> data.open(root.resolve("missing")))
                .hasMessageContaining("missing");
        assertFails(ErrorCode.PATH_NOT_FOUND, () -> data.open(root.resolve("*.orc")));
        assertFails(ErrorCode.UNABLE_TO_INFER_SCHEMA, () -> data.open(root));
        assertFails(ErrorCode.INVALID_PARAMETER_VALUE, () -> data.open(root.resolve("{a")));
        assertFails(ErrorCode.INVALID_PARAMETER_VALUE, () -> data.open("", Map.of()));
        assertFails(ErrorCode.UNSUPPORTED_FEATURE, () -> data.open("hdfs://namenode/table", Map.of()));
        assertFails(
                ErrorCode.UNSUPPORTED_FEATURE,
                () -> data.storage.open("avro", List.of(root.toString()), Map.of(), null));
        assertFails(ErrorCode.INVALID_PARAMETER_VALUE, () -> data.open(root.toString(), Map.of("mergeShema", "true")))
                .hasMessageContaining("Did you mean `mergeSchema`?");
        assertFails(ErrorCode.INVALID_PARAMETER_VALUE, () -> data.open(root.toString(), Map.of("mergeSchema", "yes")));
        Files.writeString(root.resolve("notes.txt"), "not ORC");
        assertFails(ErrorCode.FAILED_READ_FILE, () -> data.open(root)).hasMessageContaining("notes.txt");
    }

    @Test
    void keepsASnapshotWhileItsFilesAreTheSame() {
        data.append(root, NUMBERS, numbers(1));
        Table before = data.open(root);
        assertThat(data.open(root).sample()).isSameAs(before.sample());

        data.append(root, NUMBERS, numbers(2));
        assertThat(data.read(root)).containsExactlyInAnyOrder(1L, 2L);
        assertThat(data.read(before, 0)).containsExactly(1L);
    }

    @Test
    void aColumnIsNullableUnlessEveryFooterSaysOtherwise() {
        StructType two = StructType.of(new StructField("N", Primitive.BIGINT), new StructField("s", Primitive.STRING));
        data.append(root.resolve("a"), NUMBERS, numbers(1));
        data.append(root.resolve("b"), two, batch(two, List.of(List.of(2L), List.of("x"))));

        assertThat(data.open(root.resolve("*")).schema().names()).containsExactly("n");
        Table merged = data.open(root + "/*", Map.of("mergeSchema", "true"));
        assertThat(merged.schema().fields())
                .containsExactly(new StructField("n", Primitive.BIGINT, false), new StructField("s", Primitive.STRING));
        assertThat(data.read(merged, 1)).containsExactly(null, "x");

        StructType declared = StructType.of(new StructField("s", Primitive.STRING, false));
        assertThat(data.storage
                        .open("orc", List.of(root + "/*"), Map.of(), declared)
                        .schema()
                        .field(0)
                        .nullable())
                .isTrue();
    }

    @Test
    void refusesToMergeDifferentTypes() {
        StructType text = StructType.of(new StructField("n", Primitive.STRING));
        data.append(root, NUMBERS, numbers(1));
        data.append(root, text, batch(text, List.of(List.of("x"))));

        assertFails(ErrorCode.UNABLE_TO_INFER_SCHEMA, () -> data.open(root.toString(), Map.of("mergeSchema", "true")))
                .hasMessageContainingAll("BIGINT", "STRING");
    }

    @Test
    void aDeclaredSchemaMustFitTheFiles() {
        data.append(root, NUMBERS, numbers(1));
        StructType declared = StructType.of(new StructField("n", Primitive.DATE));

        assertFails(
                        ErrorCode.FAILED_READ_FILE,
                        () -> data.storage.open("orc", List.of(root.toString()), Map.of(), declared))
                .hasMessageContainingAll("`n`", "BIGINT", "DATE");
    }

    @Test
    void scansRanges() {
        assertThat(data.read(new RangeTable(10, 0, -4), 0)).containsExactly(10L, 6L, 2L);
        assertThat(data.read(new RangeTable(5, 5, 1), 0)).isEmpty();
        assertThat(data.read(new RangeTable(Long.MIN_VALUE, Long.MAX_VALUE, Long.MAX_VALUE), 0))
                .containsExactly(Long.MIN_VALUE, -1L, Long.MAX_VALUE - 1);
        assertThat(data.read(new RangeTable(0, 300_000, 1), 0))
                .isEqualTo(LongStream.range(0, 300_000).boxed().toList());
    }
}
