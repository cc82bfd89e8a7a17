package dev.troupe.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.troupe.Row;
import dev.troupe.Session;
import dev.troupe.spi.Result;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * Strikes a worker of three node processes while a client repeats a query, and checks every answer by arithmetic. A
 * run's seed gives the fault, the query, the victim and the moment. {@code -Dfaults.runs=100 -Dfaults.seed=0} runs more.
 */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "It has no signal that pauses a process")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FaultTest {
    private static final int NODES = 3;
    private static final int RUNS = Integer.getInteger("faults.runs", 2);
    private static final int FIRST_SEED = Integer.getInteger("faults.seed", 0);
    private static final long SILENCE_MILLIS = Long.getLong("faults.silence", 2_000);
    private static final int LATEST_MOMENT_MILLIS = 300;
    private static final long PATIENCE_SECONDS = 180;
    private static final long ROWS = 300_000;

    private enum Fault {
        SHORT_PAUSE,
        KILL,
        LONG_PAUSE,
        LEAVE
    }

    /** Their number has no factor in common with that of the faults, so successive seeds meet every pair. */
    private enum Work {
        SHUFFLE,
        WRITE,
        STREAM,
        RANDOM_DEAL,
        SORT,
        LIMIT,
        SKEW
    }

    @TempDir
    static Path directory;

    /** Nodes that are out of the cluster. The runs go on while they shut down. */
    private static final List<Process> OUT = new ArrayList<>();

    private static NodeProcesses cluster;
    private static Session troupe;

    @BeforeAll
    static void startCluster() throws IOException {
        cluster = new NodeProcesses(
                directory,
                "-Dtroupe.internal.tolerated-silence=" + SILENCE_MILLIS + "ms",
                "-Dtroupe.internal.heartbeat=200ms");
        cluster.start(NODES);
        troupe = cluster.connect();
        troupe.sql("SET troupe.join.strategy = shuffle");
    }

    @AfterAll
    static void stopCluster() {
        try {
            troupe.close();
        } finally {
            cluster.close();
        }
    }

    @TestFactory
    Stream<DynamicTest> everyAnswerIsRight() {
        return IntStream.range(FIRST_SEED, FIRST_SEED + RUNS).mapToObj(seed -> {
            Fault fault = Fault.values()[seed % Fault.values().length];
            Work work = Work.values()[seed % Work.values().length];
            return DynamicTest.dynamicTest(
                    "seed %d: %s during %s".formatted(seed, fault, work),
                    () -> run(fault, work, new SplittableRandom(seed)));
        });
    }

    @Test
    void aProfileComesThroughTheGateway() {
        assertThat(troupe.sql("SELECT id FROM range(500000) WHERE id % 5 = 0")
                        .profile()
                        .stages()
                        .getLast()
                        .operators()
                        .getFirst()
                        .rows())
                .isEqualTo(100_000);
    }

    @Test
    @Order(Integer.MAX_VALUE - 1)
    void theNodesThatWerePutOutHaveExited() {
        await().atMost(PATIENCE_SECONDS, TimeUnit.SECONDS)
                .until(() -> OUT.stream().noneMatch(Process::isAlive));
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void whenTheOtherWorkersAreGoneTheDriverStopsAndItsClientIsTold() throws Exception {
        try (Result result = troupe.execute("SELECT max(hash(id)) FROM range(1000000000000000)", Map.of())) {
            assertThat(result.schema().size()).isOne();
            List<Process> nodes = members();
            nodes.subList(1, NODES).forEach(Process::destroyForcibly);
            assertThat(CompletableFuture.supplyAsync(result::next)
                            .exceptionally(failure -> {
                                assertThat(failure)
                                        .cause()
                                        .hasMessageFindingMatch("CONNECTION_FAILED|Every worker|lost contact");
                                return null;
                            })
                            .get(PATIENCE_SECONDS, TimeUnit.SECONDS))
                    .isNull();
            assertThat(nodes.getFirst()
                            .onExit()
                            .get(PATIENCE_SECONDS, TimeUnit.SECONDS)
                            .exitValue())
                    .isNotZero();
        }
    }

    private static void run(Fault fault, Work work, SplittableRandom random) throws Exception {
        Process victim = members().get(1 + random.nextInt(NODES - 1));
        Executor moment = CompletableFuture.delayedExecutor(
                random.nextInt(LATEST_MOMENT_MILLIS),
                TimeUnit.MILLISECONDS,
                task -> Thread.ofPlatform().daemon().start(task));
        CompletableFuture<Void> struck = CompletableFuture.runAsync(() -> strike(fault, victim), moment);
        CompletableFuture.runAsync(() -> {
                    do {
                        check(work);
                    } while (!struck.isDone());
                })
                .get(PATIENCE_SECONDS, TimeUnit.SECONDS);
        struck.join();
        if (fault != Fault.SHORT_PAUSE) {
            OUT.add(victim);
        }
        cluster.awaitWorkers(NODES);
    }

    private static List<Process> members() {
        return cluster.running().stream().filter(node -> !OUT.contains(node)).toList();
    }

    private static void strike(Fault fault, Process victim) {
        switch (fault) {
            case KILL -> replace(victim::destroyForcibly);
            case LEAVE -> replace(victim::destroy);
            case SHORT_PAUSE -> {
                signal(victim, "-STOP");
                CompletableFuture.runAsync(
                                () -> signal(victim, "-CONT"),
                                CompletableFuture.delayedExecutor(
                                        SILENCE_MILLIS / 8, TimeUnit.MILLISECONDS, Runnable::run))
                        .join();
            }
            // Its successor is admitted only once it has been put out, which it learns when it wakes.
            case LONG_PAUSE -> {
                replace(() -> signal(victim, "-STOP"));
                cluster.awaitWorkers(NODES);
                signal(victim, "-CONT");
            }
        }
    }

    /** Deals the blow and starts the victim's successor. Returns when the victim is missed. */
    private static void replace(Runnable blow) {
        try {
            long losses = cluster.reportsOf(NODES - 1);
            blow.run();
            cluster.add();
            await().atMost(PATIENCE_SECONDS, TimeUnit.SECONDS).until(() -> cluster.reportsOf(NODES - 1) > losses);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void signal(Process victim, String signal) {
        try {
            Process kill = new ProcessBuilder("sh", "-c", "kill " + signal + " " + victim.pid()).start();
            assertThat(kill.onExit().join().exitValue()).isZero();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void check(Work work) {
        String numbers = "range(" + ROWS + ")";
        switch (work) {
            case SHUFFLE ->
                checkTotals(
                        "SELECT count(*) n, sum(b.id) total FROM %s a JOIN range(%d) b ON a.id = b.id GROUP BY a.id %% 1000"
                                .formatted(numbers, 3 * ROWS));
            case RANDOM_DEAL ->
                checkTotals("SELECT count(*) n, sum(id) total FROM (SELECT id, CAST(rand() * 1e6 AS INT) lot FROM "
                        + numbers + ") GROUP BY lot");
            case SKEW ->
                checkTotals(
                        "SELECT count(*) n, sum(a.id + b.id * 0) total FROM %s a JOIN range(1000) b ON if(a.id %% 10 = 0, a.id %% 1000, 7) = b.id"
                                .formatted(numbers));
            case LIMIT ->
                assertThat(ids("SELECT id FROM range(%d) LIMIT %d".formatted(3 * ROWS, ROWS))
                                .sorted()
                                .distinct()
                                .count())
                        .isEqualTo(ROWS);
            case STREAM ->
                assertThat(Arrays.equals(
                                ids("SELECT id FROM " + numbers).sorted().toArray(),
                                LongStream.range(0, ROWS).toArray()))
                        .as("each row once")
                        .isTrue();
            case SORT ->
                assertThat(Arrays.equals(
                                ids("SELECT id FROM " + numbers + " ORDER BY id DESC")
                                        .toArray(),
                                LongStream.range(0, ROWS).map(i -> ROWS - 1 - i).toArray()))
                        .as("each row once, in order")
                        .isTrue();
            case WRITE -> {
                String path = directory.resolve(UUID.randomUUID().toString()).toString();
                troupe.range(ROWS).write().orc(path);
                troupe.read().orc(path).createOrReplaceTempView("written");
                checkTotals("SELECT count(*) n, sum(id) total FROM written");
            }
        }
    }

    /** The column {@code n} counts each number once, and {@code total} adds it once. */
    private static void checkTotals(String query) {
        Row row = troupe.sql("SELECT sum(n), sum(total) FROM (" + query + ")").first();
        assertThat(List.of(row.getLong(0), row.getLong(1))).containsExactly(ROWS, ROWS * (ROWS - 1) / 2);
    }

    private static LongStream ids(String query) {
        try (Result result = troupe.execute(query, Map.of())) {
            return LongStream.of(Stream.generate(result::next)
                    .takeWhile(Objects::nonNull)
                    .mapToLong(row -> row.getLong(0))
                    .toArray());
        }
    }
}
