package dev.troupe.storage.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.troupe.storage.TestStorage;
import dev.troupe.storage.table.Split;
import dev.troupe.types.StructType;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each block of a file is read by a scan of its own, as if by another node. */
class CsvSeekerTest {
    private static final int BLOCK = 1 << 19;
    private static final int BLOCKS = 6;
    private static final StructType SCHEMA = StructType.fromDDL("n BIGINT, s STRING");

    @AutoClose
    private final TestStorage storage = new TestStorage();

    @TempDir
    private Path root;

    /** Options, how a field is made up, and of what. In the last two, quotes make sense whichever way they are read. */
    static Stream<Arguments> files() {
        return Stream.of(
                arguments(Map.of(), "%s", List.of("a", "é", " ")),
                arguments(Map.of(), "\"%s\"", List.of("\n", "\r\n", "1,", "\"\"", "é😀")),
                arguments(Map.of("escape", "\\", "comment", "#"), "\"%s\"", List.of("\n", "\n#", "\\\"", "\\\\", "1,")),
                arguments(
                        Map.of("ignoreLeadingWhiteSpace", "true", "encoding", "ISO-8859-1"),
                        " \"%s\" ",
                        List.of("\n", "é", ",")),
                arguments(Map.of(), "\"%s\"", List.of(",\n1,")),
                arguments(Map.of(), "5%s\"", List.of("1")));
    }

    @ParameterizedTest
    @MethodSource("files")
    void everyRecordIsReadOnce(Map<String, String> options, String field, List<String> parts) throws IOException {
        Random random = new Random(7);
        StringBuilder text = new StringBuilder("n,s\n");
        long rows = 0;
        while (text.length() < (BLOCKS - 1) * BLOCK) {
            String value = random.ints(random.nextInt(1, 300), 0, parts.size())
                    .mapToObj(parts::get)
                    .collect(Collectors.joining());
            text.append(rows++).append(',').append(field.formatted(value)).append("\r\n");
        }
        Path file = Files.writeString(
                root.resolve("a.csv"), text, Charset.forName(options.getOrDefault("encoding", "UTF-8")));

        assertThat(IntStream.range(0, (int) Math.ceilDiv(Files.size(file), BLOCK))
                        .boxed()
                        .flatMap(block -> read(file, options, block).stream())
                        .toList())
                .isEqualTo(LongStream.range(0, rows).boxed().toList());
    }

    @Test
    void readingsThatMeetWithinALongRecordDoNotDecide() throws IOException {
        String fields = "\"" + "a\n".repeat(3 * BLOCK / 4) + "a\",\"" + "b\n".repeat(BLOCK / 8) + "\"";
        Path file = Files.writeString(root.resolve("a.csv"), "n,s,t\n0,a,b\n1," + fields + "\n2,a,b\n");

        assertThat(read(file, Map.of(), 0)).containsExactly(0L, 1L);
        assertThat(read(file, Map.of(), 1)).containsExactly(2L);
    }

    @Test
    void whatLiesFarBeforeASplitIsNotRead() throws IOException {
        byte[] text = ("n,s\n" + "7,\"a\nb\"\n".repeat(3 * BLOCK / 8)).getBytes(StandardCharsets.UTF_8);
        text[BLOCK + 100] = (byte) 0xFF;
        Path file = Files.write(root.resolve("a.csv"), text);

        assertThat(read(file, Map.of(), 2)).hasSize(BLOCK / 8);
        assertThatThrownBy(() -> read(file, Map.of(), 1)).hasMessageContaining("it is not text in UTF-8");
    }

    @Test
    void brokenQuotesThatMisleadTheSearchFailTheSplitBefore() throws IOException {
        Path file = Files.writeString(
                root.resolve("a.csv"), "n,s\n" + "7,a\n".repeat(2 * BLOCK / 4) + "8,\"\"x\n9,5\"\n7,a\n");

        assertThatThrownBy(() -> read(file, Map.of(), 0)).hasMessageContaining("text follows a closing quote");
    }

    private List<Long> read(Path file, Map<String, String> options, int block) {
        Map<String, String> all = new HashMap<>(options);
        all.put("header", "true");
        var first = (Split.OfFile) storage.storage
                .open("csv", List.of(file.toString()), all, SCHEMA)
                .splits(Map.of())
                .getFirst();
        Split split = new Split.OfFile(
                first.spec(),
                new Split.TextBlocks(first.piece().file(), block, block + 1, 0),
                List.of(),
                Split.NO_BUCKET);
        return storage.read(SCHEMA.field(0), List.of(split)).stream()
                .map(Long.class::cast)
                .toList();
    }
}
