package dev.troupe.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.Session;
import dev.troupe.Troupe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each {@link CorpusFile}, whose answers are Spark's, under each way of running a query. To run less, name files
 * with {@code -Dcorpus=a.sql,b.sql} and one variant with {@code -Dvariant=key=value,key=value}.
 */
class CorpusTest {
    private static final Path CORPUS = Path.of("src", "test", "corpus");

    static Stream<Map<String, String>> variants() {
        String chosen = System.getProperty("variant");
        if (chosen != null) {
            return Stream.of(Arrays.stream(chosen.split(",", -1))
                    .filter(setting -> !setting.isEmpty())
                    .map(setting -> setting.split("=", 2))
                    .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1])));
        }
        return Stream.of(
                Map.of(),
                Map.of("troupe.batch.rows", "2", "troupe.cache.size", "0", "troupe.dynamic-filters.enabled", "false"),
                Map.of("troupe.nodes", "3"));
    }

    @ParameterizedTest
    @MethodSource("variants")
    void givesSparksAnswers(Map<String, String> variant, @TempDir Path scratch) throws IOException {
        List<Path> files = files();
        Troupe.Builder builder = Troupe.builder().config("troupe.session.time-zone", "America/Los_Angeles");
        variant.forEach(builder::config);
        List<String> mismatches = new ArrayList<>();
        for (Path file : files) {
            try (Session session = builder.open()) {
                mismatches.addAll(
                        CorpusFile.read(file).mismatches(session, Files.createTempDirectory(scratch, "files")));
            }
        }
        assertThat(files).isNotEmpty();
        assertThat(mismatches).isEmpty();
    }

    private static List<Path> files() throws IOException {
        String chosen = System.getProperty("corpus");
        if (chosen != null) {
            return Arrays.stream(chosen.split(",", -1)).map(Path::of).toList();
        }
        try (Stream<Path> listing = Files.list(CORPUS)) {
            return listing.sorted().toList();
        }
    }
}
