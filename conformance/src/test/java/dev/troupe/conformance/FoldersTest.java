package dev.troupe.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.DataFrame;
import dev.troupe.DataFrameWriter;
import dev.troupe.Session;
import dev.troupe.Troupe;
import dev.troupe.types.Primitive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Partitions, save modes and named files, in each format. */
class FoldersTest {
    @AutoClose
    private static final Session TROUPE = Troupe.builder().open();

    @TempDir
    private Path root;

    @ParameterizedTest
    @ValueSource(strings = {"orc", "csv", "json"})
    void partitionValuesStayExactAndInTheirFolder(String format) throws IOException {
        DataFrame rows = TROUPE.sql("""
SELECT * FROM VALUES (1, '../../up'), (2, ''), (3, NULL), (4, '007'), (5, 'a=b%41:*'), (6, '__HIVE_DEFAULT_PARTITION__') AS t(n, k)""");
        String path = root.resolve("t").toString();
        rows.write().format(format).partitionBy("k").save(path);

        assertThat(TROUPE.read()
                        .format(format)
                        .schema("n INT")
                        .load(path)
                        .orderBy("n")
                        .collectAsList())
                .isEqualTo(rows.collectAsList());
        try (Stream<Path> files = Files.walk(root)) {
            assertThat(files.filter(Files::isRegularFile)
                            .map(file -> root.relativize(file).toString()))
                    .hasSize(7)
                    .allMatch(name -> name.matches("t/(_SUCCESS|k=[^/]*/part-[^/]*)"));
        }
    }

    @Test
    void infersPartitionTypesAndNeverOpensAPrunedFile() throws IOException {
        Files.writeString(
                Files.createDirectories(root.resolve("year=2023/day=2023-01-02/code=01"))
                        .resolve("a.csv"),
                "1\n");
        Files.writeString(
                Files.createDirectories(root.resolve("year=2024/day=2024-01-02/code=02"))
                        .resolve("a.csv"),
                "broken\n");
        DataFrame rows = TROUPE.read().schema("n INT").csv(root.toString());

        assertThat(rows.schema().types())
                .containsExactly(Primitive.INT, Primitive.INT, Primitive.DATE, Primitive.STRING);
        assertThat(rows.filter("year = 2023").collectAsList()).hasToString("[[1,2023,2023-01-02,01]]");
        assertThatThrownBy(rows::collectAsList).hasMessageContaining("broken");
        assertThat(TROUPE.read()
                        .option("basePath", root)
                        .csv(root + "/year=*3")
                        .schema()
                        .names())
                .containsExactly("_c0", "year", "day", "code");
    }

    @Test
    void overwritesWhatItReadsAndAppendsToPartitions() {
        String path = root.resolve("t").toString();
        TROUPE.sql("SELECT id, id % 3 AS k FROM range(30)")
                .write()
                .partitionBy("k")
                .orc(path);
        TROUPE.read()
                .orc(path)
                .filter("k > 0")
                .write()
                .mode("overwrite")
                .partitionBy("k")
                .orc(path);
        TROUPE.read()
                .orc(path)
                .filter("k = 1")
                .write()
                .mode("append")
                .partitionBy("k")
                .orc(path);

        assertThat(TROUPE.sql("SELECT k, count(*) FROM orc.`" + path + "` GROUP BY k ORDER BY k")
                        .collectAsList())
                .hasToString("[[1,20], [2,10]]");
    }

    @ParameterizedTest
    @CsvSource({"'', a", "a, ''", "a, b", "a, a b", "a b, b a"})
    void refusesToAppendWithAnotherPartitioning(String present, String added) {
        DataFrame rows = TROUPE.sql("SELECT 1 AS n, 2 AS a, 3 AS b");
        String path = root.resolve("t").toString();
        Function<String, DataFrameWriter> writer = columns ->
                rows.write().mode("append").partitionBy(columns.isEmpty() ? new String[0] : columns.split(" "));
        writer.apply(present).orc(path);

        assertThatThrownBy(() -> writer.apply(added).orc(path))
                .hasMessageContainingAll("Cannot append to " + path, "partitionBy");
        writer.apply(present).orc(path);
        assertThat(TROUPE.read().orc(path).select("n", "a", "b").collectAsList())
                .hasToString("[[1,2,3], [1,2,3]]");
    }

    @Test
    void writesOneNamedFileInOrder() throws IOException {
        Path file = root.resolve("deep/report.csv");
        DataFrame rows = TROUPE.sql("SELECT id FROM range(300000) ORDER BY id DESC");
        rows.write().format("csv").saveAsFile(file.toString());

        assertThat(Files.readAllLines(file)
                        .equals(LongStream.range(0, 300_000)
                                .mapToObj(i -> Long.toString(299_999 - i))
                                .toList()))
                .isTrue();
        assertThatThrownBy(() -> rows.write().format("csv").saveAsFile(file.toString()))
                .hasMessageContaining("already exists");
        TROUPE.read()
                .csv(file.toString())
                .filter("_c0 = '7'")
                .write()
                .format("csv")
                .mode("overwrite")
                .saveAsFile(file.toString());
        assertThat(file).hasContent("7");
        assertThat(file.getParent().toFile().list()).containsExactly("report.csv");
    }

    @Test
    void readsMoreFilesThanItSummarizes() throws IOException {
        for (int i = 0; i < 1000; i++) {
            Files.writeString(root.resolve(i + ".csv"), i + "\n");
        }
        assertThat(TROUPE.read()
                        .schema("n INT")
                        .csv(root.toString())
                        .selectExpr("sum(n)")
                        .collectAsList())
                .hasToString("[[499500]]");
    }
}
