package dev.troupe.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.Session;
import dev.troupe.Troupe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each {@link CorpusFile}, whose answers are Spark's, under each way of running a query. */
class CorpusTest {
    private static final Path CORPUS = Path.of("src", "test", "corpus");

    static Stream<Map<String, String>> variants() {
        return Stream.of(
                Map.of(),
                Map.of("troupe.batch.rows", "2", "troupe.cache.size", "0", "troupe.dynamic-filters.enabled", "false"),
                Map.of("troupe.nodes", "3"));
    }

    @ParameterizedTest
    @MethodSource("variants")
    void givesSparksAnswers(Map<String, String> variant, @TempDir Path scratch) throws IOException {
        List<Path> files;
        try (Stream<Path> listing = Files.list(CORPUS)) {
            files = listing.sorted().toList();
        }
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
}
