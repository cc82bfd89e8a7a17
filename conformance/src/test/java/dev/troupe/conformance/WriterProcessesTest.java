package dev.troupe.conformance;

import static dev.troupe.conformance.ManagedTablesTest.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.troupe.Session;
import dev.troupe.Troupe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Processes that write to one warehouse at once, and are killed. */
class WriterProcessesTest {
    private static final int ROWS_PER_WRITE = 50;
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    @TempDir
    private Path directory;

    private final List<Process> processes = new ArrayList<>();

    /** Writes numbered batches until it is killed, and prints the number of each that has been acknowledged. */
    static final class Writer {
        private Writer() {}

        public static void main(String[] arguments) {
            try (Session session = Troupe.builder()
                    .warehouse(arguments[0])
                    .config("troupe.memory.limit", "32m")
                    .open()) {
                Thread.ofPlatform()
                        .daemon()
                        .start(() -> session.sql(
                                "INSERT INTO endless SELECT id FROM range(1000000000000000) WHERE id % 100000 = 0"));
                for (int batch = 0; batch < Integer.MAX_VALUE; batch++) {
                    session.sql("INSERT INTO log SELECT id, '%s', %d FROM range(%d)"
                            .formatted(arguments[1], batch, ROWS_PER_WRITE));
                    System.out.println("acknowledged " + batch);
                }
            }
        }
    }

    @AfterEach
    void kill() {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
    }

    @Test
    void killedWritersLeaveWholeVersionsAndLoseNoAcknowledgedWrite() throws IOException {
        try (Session session =
                Troupe.builder().warehouse(warehouse().toString()).open()) {
            session.sql("CREATE TABLE log (id BIGINT, writer STRING, batch INT) DISTRIBUTE BY HASH(id) BUCKETS 2");
            session.sql("CREATE TABLE endless (id BIGINT)");
            List<String> writers = List.of("first", "second");
            for (String writer : writers) {
                launch(writer);
            }
            await().atMost(PATIENCE)
                    .until(() -> acknowledged("first") >= 10 && acknowledged("second") >= 10 && endlessLoadHasFiles());
            kill();

            for (String writer : writers) {
                List<String> batches = rows(
                        session,
                        "SELECT batch, count(*) FROM log WHERE writer = '" + writer
                                + "' GROUP BY batch ORDER BY batch");
                // The last write may have committed just before it could be acknowledged.
                assertThat((long) batches.size()).isBetween(acknowledged(writer), acknowledged(writer) + 1);
                assertThat(batches)
                        .isEqualTo(IntStream.range(0, batches.size())
                                .mapToObj(batch -> batch + "|" + ROWS_PER_WRITE)
                                .toList());
            }
            session.sql("INSERT INTO endless VALUES (-1)");
            assertThat(rows(session, "SELECT * FROM endless")).containsExactly("-1");
        }
    }

    private void launch(String name) throws IOException {
        processes.add(new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Writer.class.getName(),
                        warehouse().toString(),
                        name)
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve(name).toFile())
                .start());
    }

    private long acknowledged(String writer) throws IOException {
        return Files.readAllLines(directory.resolve(writer)).stream()
                .filter(line -> line.startsWith("acknowledged"))
                .count();
    }

    private boolean endlessLoadHasFiles() throws IOException {
        try (Stream<Path> tables = Files.list(warehouse().resolve("managed"));
                Stream<Path> files = Files.walk(
                        tables.filter(table -> table.getFileName().toString().startsWith("endless"))
                                .findFirst()
                                .orElseThrow())) {
            return files.anyMatch(file -> file.toString().endsWith(".orc"));
        }
    }

    private Path warehouse() {
        return directory.resolve("warehouse");
    }
}
