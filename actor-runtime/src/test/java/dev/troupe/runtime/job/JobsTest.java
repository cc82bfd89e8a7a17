package dev.troupe.runtime.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.troupe.Troupe;
import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import dev.troupe.job.JobSpec;
import dev.troupe.job.JobStatus;
import dev.troupe.job.Jobs;
import dev.troupe.profile.QueryProgress;
import dev.troupe.runtime.Node;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Jobs through the Java API. The distribution's test covers classes that the nodes do not have. */
@Timeout(120)
class JobsTest {
    /** Prints its arguments, and then exits with the first, or without any prints its process id and waits for ever. */
    static final class Program {
        void main(String[] arguments) throws InterruptedException {
            System.out.println("naïve " + List.of(arguments));
            System.err.println("grumble");
            if (arguments.length > 0) {
                System.exit(Integer.parseInt(arguments[0]));
            }
            System.err.println(ProcessHandle.current().pid());
            Thread.currentThread().join();
        }
    }

    @TempDir
    static Path directory;

    private static Settings settings;
    private static Node node;
    private static JobSpec program;

    private final Jobs jobs = connect();
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    @BeforeAll
    static void startNode() throws IOException {
        settings = new Settings(Map.of(
                "troupe.node.port",
                "0",
                "troupe.gateway.port",
                "0",
                "troupe.jobs.max-running",
                "1",
                "troupe.jobs.jar-limit",
                "3m",
                "troupe.warehouse",
                directory.resolve("warehouse").toString(),
                "troupe.credentials.directory",
                directory.resolve("credentials").toString()));
        node = Node.start(settings);
        Path jar = directory.resolve("program.jar");
        String entry = Program.class.getName().replace('.', '/') + ".class";
        try (JarOutputStream classes = new JarOutputStream(Files.newOutputStream(jar));
                InputStream in = Program.class.getResourceAsStream("/" + entry)) {
            classes.putNextEntry(new JarEntry(entry));
            in.transferTo(classes);
        }
        program = JobSpec.jar(jar).mainClass(Program.class.getName());
    }

    @AfterAll
    static void stopNode() {
        node.close();
    }

    @AfterEach
    void disconnect() {
        jobs.close();
    }

    @Test
    void aScriptPrintsItsRowsAndStopsAtItsFirstMistake() throws IOException {
        Path script = Files.writeString(
                directory.resolve("report.sql"),
                "\uFEFFCREATE TABLE made AS SELECT id FROM range(10);\nSELECT sum(id) AS total FROM made;\nSET troupe.batch.rows;\nSELECT nope;\nSELECT 'unreached'");

        JobStatus end = jobs.follow(
                jobs.submit(JobSpec.sql(script).config("troupe.batch.rows", 777))
                        .id(),
                out,
                err);

        assertThat(end)
                .extracting(JobStatus::name, JobStatus::state, JobStatus::exitCode)
                .containsExactly("report.sql", JobStatus.State.FAILED, 1);
        assertThat(out.toString(StandardCharsets.UTF_8))
                .contains("|total|", "|   45|", "777")
                .doesNotContain("unreached");
        assertThat(err.toString(StandardCharsets.UTF_8))
                .contains("UNRESOLVED_COLUMN", "line 4, column 8")
                .doesNotContain("\tat ");
        assertThat(directory.resolve("warehouse/managed")).isNotEmptyDirectory();
    }

    @Test
    void jobsWaitTheirTurnAndAreRememberedHoweverTheyEnd() {
        String exited = jobs.submit(program.arguments("7", "two words")).id();
        String cancelled = jobs.submit(program).id();
        String lost = jobs.submit(program.detach()).id();
        String abandoned;
        try (Jobs other = connect()) {
            abandoned = other.submit(program).id();
        }
        assertThat(jobs.follow(exited, out, err).exitCode()).isEqualTo(7);
        await().until(() -> jobs.status(cancelled).state() == JobStatus.State.RUNNING);
        assertThat(jobs.status(lost).state()).isEqualTo(JobStatus.State.WAITING);
        assertThat(jobs.cancel(cancelled).state()).isEqualTo(JobStatus.State.CANCELLED);
        assertThat(jobs.cancel(exited).state()).isEqualTo(JobStatus.State.FAILED);
        await().until(() -> jobs.status(lost).state() == JobStatus.State.RUNNING);

        ProcessHandle process =
                await().until(() -> processOf(lost), Optional::isPresent).orElseThrow();
        node.close();
        assertThat(process.isAlive()).isFalse();
        node = Node.start(settings);

        try (Jobs later = connect()) {
            assertThat(later.list())
                    .extracting(job -> job.id() + " " + job.state())
                    .startsWith(abandoned + " CANCELLED", lost + " LOST", cancelled + " CANCELLED", exited + " FAILED");
            later.logs(exited, out, err);
        }
        assertThat(out.toString(StandardCharsets.UTF_8))
                .isEqualToNormalizingNewlines("naïve [7, two words]\n".repeat(2));
        assertThat(err.toString(StandardCharsets.UTF_8)).isEqualToNormalizingNewlines("grumble\n".repeat(2));
    }

    @Test
    void theJobOfANodeThatHasDiedIsLost(@TempDir Path folder) throws IOException {
        JobHistory history = new JobHistory(
                settings.with("troupe.jobs.directory", folder.toString()), incarnation -> incarnation == 1);
        Instant now = Instant.now();
        for (long owner : new long[] {1, 2}) {
            JobFolder job = history.create(now);
            job.write(new JobFolder.Entry(
                    new JobStatus(
                            job.id(),
                            "of " + owner,
                            JobStatus.State.RUNNING,
                            "node",
                            now,
                            now,
                            null,
                            JobStatus.NO_EXIT_CODE,
                            "",
                            QueryProgress.NONE),
                    owner));
        }

        assertThat(history.list())
                .extracting(job -> job.name() + " " + job.state())
                .containsExactlyInAnyOrder("of 1 RUNNING", "of 2 LOST");
    }

    @Test
    void aStatusFromBeforeJobsHadProgressStillOpens(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("status"), """
    ended=2026-03-01T10\\:00\\:09Z
    exit-code=0
    name=report.sql
    node=127.0.0.1\\:7337
    note=
    owner=5
    started=2026-03-01T10\\:00\\:01Z
    state=SUCCEEDED
    submitted=2026-03-01T10\\:00\\:00Z
    """);
        assertThat(new JobFolder(folder).read().orElseThrow().status())
                .extracting(JobStatus::name, JobStatus::duration, JobStatus::progress)
                .containsExactly("report.sql", Optional.of(Duration.ofSeconds(8)), QueryProgress.NONE);
    }

    @Test
    void mistakesAreRefusedBeforeAnythingRuns() throws IOException {
        int before = jobs.list().size();
        Path large = Files.write(directory.resolve("large.sql"), new byte[(3 << 20) + 1]);
        Path binary = Files.write(directory.resolve("binary"), new byte[] {-1, -2, -3});

        assertThatThrownBy(() -> jobs.submit(JobSpec.sql(large)))
                .hasMessageContainingAll("LIMIT_EXCEEDED", "large.sql", "troupe.jobs.jar-limit");
        assertThatThrownBy(() -> jobs.submit(JobSpec.sql(binary))).hasMessageContaining("not UTF-8");
        assertThatThrownBy(() -> jobs.submit(JobSpec.jar(binary))).hasMessageContaining("is not a jar");
        assertThatThrownBy(() -> jobs.submit(JobSpec.jar(directory.resolve("absent.jar"))))
                .hasMessageContaining("PATH_NOT_FOUND");
        assertThatThrownBy(() -> jobs.submit(program.mainClass(""))).hasMessageContaining("no Main-Class");
        assertThatThrownBy(() -> jobs.submit(program.mainClass("no.Such"))).hasMessageContaining("no class no.Such");
        assertThatThrownBy(() -> program.config("troupe.warehouse", "elsewhere"))
                .hasMessageContaining("a job cannot set it");
        for (String id : List.of("20200101-000000-abcd", "../_catalog", "")) {
            assertThatThrownBy(() -> jobs.cancel(id)).hasMessageContaining("JOB_NOT_FOUND");
        }
        assertThat(jobs.list()).hasSize(before);
    }

    private Optional<ProcessHandle> processOf(String job) {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        jobs.logs(job, OutputStream.nullOutputStream(), printed);
        return printed.toString(StandardCharsets.UTF_8)
                .lines()
                .filter(line -> line.matches("\\d+"))
                .findFirst()
                .map(Long::valueOf)
                .flatMap(ProcessHandle::of);
    }

    private static Jobs connect() {
        return Troupe.builder()
                .config("troupe.credentials.directory", settings.get(Setting.CREDENTIALS))
                .jobs(node.gateway().toString());
    }
}
