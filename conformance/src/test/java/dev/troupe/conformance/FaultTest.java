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
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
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
    private static final long LATEST_MOMENT_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long PATIENCE_SECONDS = 180;
    private static final long ROWS = 300_000;

    private enum Fault {
        /** Too short for the others to notice. */
        SHORT_PAUSE,
        /** It wakes when its tasks have just been given to others, and goes on with them. */
        PAUSE_UNTIL_MISSED,
        /** It wakes when it has been put out of the cluster. */
        LONG_PAUSE,
        KILL,
        LEAVE
    }

    /** The faults of successive seeds. */
    private static final List<Fault> FAULTS = List.of(
            Fault.SHORT_PAUSE,
            Fault.KILL,
            Fault.PAUSE_UNTIL_MISSED,
            Fault.KILL,
            Fault.LONG_PAUSE,
            Fault.PAUSE_UNTIL_MISSED,
            Fault.KILL,
            Fault.SHORT_PAUSE,
            Fault.PAUSE_UNTIL_MISSED,
            Fault.LEAVE);

    /** Their number has no factor in common with that of {@link #FAULTS}, so successive seeds meet every pair. */
    private enum Work {
        SHUFFLE,
        INSERT,
        SCAN,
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

    /** What has been written, as it is named after FROM. */
    private static final List<String> WRITTEN = new ArrayList<>();

    private static NodeProcesses cluster;
    private static Session troupe;

    @BeforeAll
    static void startCluster() throws IOException {
        cluster = new NodeProcesses(
                directory,
                "-Dtroupe.internal.tolerated-silence=" + SILENCE_MILLIS + "ms",
                "-Dtroupe.internal.heartbeat=" + SILENCE_MILLIS / 10 + "ms",
                "-Dtroupe.cache.size=0");
        cluster.start(NODES);
        troupe = cluster.connect(cluster.running().getFirst());
        troupe.sql("SET troupe.join.strategy = shuffle");
        troupe.sql(
                "CREATE TABLE numbers DISTRIBUTE BY HASH(id) BUCKETS 6 AS SELECT id, CAST(id AS STRING) text FROM range(%d)"
                        .formatted(ROWS));
        troupe.sql("CREATE TABLE ledger (id BIGINT, lot INT) PARTITIONED BY (lot) DISTRIBUTE BY HASH(id) BUCKETS 3");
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
            Fault fault = FAULTS.get(seed % FAULTS.size());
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
    void theNodesThatWerePutOutHaveExitedAndChangedNothing() {
        await().atMost(PATIENCE_SECONDS, TimeUnit.SECONDS)
                .until(() -> OUT.stream().noneMatch(Process::isAlive));
        WRITTEN.forEach(FaultTest::checkWritten);
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void whenTheDriverOrAllOtherWorkersAreGoneTheClientIsTold() throws Exception {
        List<Process> nodes = members();
        try (Session other = cluster.connect(nodes.getLast());
                Result withoutDriver = endless(other);
                Result withoutWorkers = endless(troupe)) {
            long start = System.nanoTime();
            nodes.subList(1, NODES).forEach(Process::destroyForcibly);
            assertFails(withoutDriver, "CONNECTION_FAILED");
            System.out.printf("Without its driver, a query failed after %d ms%n", millisSince(start));
            assertFails(withoutWorkers, "CONNECTION_FAILED|Every worker|lost contact");
            System.out.printf("Without the other workers, a query failed after %d ms%n", millisSince(start));
            assertThat(nodes.getFirst()
                            .onExit()
                            .get(PATIENCE_SECONDS, TimeUnit.SECONDS)
                            .exitValue())
                    .isNotZero();
        }
    }

    private static Result endless(Session session) {
        Result result = session.execute("SELECT max(hash(id)) FROM range(1000000000000000)", Map.of());
        assertThat(result.schema().size()).isOne();
        return result;
    }

    private static void assertFails(Result result, String message) {
        assertThat(CompletableFuture.supplyAsync(result::next))
                .failsWithin(PATIENCE_SECONDS, TimeUnit.SECONDS)
                .withThrowableThat()
                .havingCause()
                .withMessageMatching("(?s).*(" + message + ").*");
    }

    /** The work is done once to see how long it takes, and then again and again until the fault has had its effect. */
    private static void run(Fault fault, Work work, SplittableRandom random) throws Exception {
        Process victim = members().get(1 + random.nextInt(NODES - 1));
        long start = System.nanoTime();
        repeat(work, () -> true);
        long moment = (long) (random.nextDouble() * Math.min(LATEST_MOMENT_NANOS, System.nanoTime() - start));
        CompletableFuture<Void> struck = CompletableFuture.runAsync(
                () -> strike(fault, victim),
                CompletableFuture.delayedExecutor(
                        moment,
                        TimeUnit.NANOSECONDS,
                        task -> Thread.ofPlatform().daemon().start(task)));
        repeat(work, struck::isDone);
        struck.join();
        mend(fault, victim);
    }

    private static void repeat(Work work, BooleanSupplier enough) throws Exception {
        CompletableFuture.runAsync(() -> {
                    do {
                        check(work);
                    } while (!enough.getAsBoolean());
                })
                .get(PATIENCE_SECONDS, TimeUnit.SECONDS);
    }

    private static long millisSince(long startNanos) {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
    }

    private static List<Process> members() {
        return cluster.running().stream().filter(node -> !OUT.contains(node)).toList();
    }

    private static void strike(Fault fault, Process victim) {
        switch (fault) {
            case KILL -> cluster.lose(victim::destroyForcibly);
            case LEAVE -> cluster.lose(victim::destroy);
            case LONG_PAUSE -> cluster.lose(() -> signal(victim, "-STOP"));
            case PAUSE_UNTIL_MISSED -> {
                cluster.lose(() -> signal(victim, "-STOP"));
                signal(victim, "-CONT");
            }
            case SHORT_PAUSE -> {
                signal(victim, "-STOP");
                CompletableFuture.runAsync(
                                () -> signal(victim, "-CONT"),
                                CompletableFuture.delayedExecutor(
                                        SILENCE_MILLIS / 8, TimeUnit.MILLISECONDS, Runnable::run))
                        .join();
            }
        }
    }

    /** Makes the cluster whole again. */
    private static void mend(Fault fault, Process victim) throws IOException {
        boolean stays = switch (fault) {
            case SHORT_PAUSE -> true;
            case PAUSE_UNTIL_MISSED -> {
                await().atMost(PATIENCE_SECONDS, TimeUnit.SECONDS)
                        .until(() -> cluster.workers() == NODES || !victim.isAlive());
                yield victim.isAlive();
            }
            case LONG_PAUSE, KILL, LEAVE -> false;
        };
        if (!stays) {
            OUT.add(victim);
            cluster.add();
        }
        // A successor is admitted only once the victim has been put out, which that learns when it wakes.
        cluster.awaitWorkers(NODES);
        if (fault == Fault.LONG_PAUSE) {
            signal(victim, "-CONT");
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
            case SCAN -> checkTotals("SELECT count(*) n, sum(CAST(text AS BIGINT)) total FROM numbers");
            case SHUFFLE ->
                checkTotals(
                        "SELECT count(*) n, sum(b.id) total FROM numbers a JOIN range(%d) b ON a.id = b.id GROUP BY a.id %% 1000"
                                .formatted(3 * ROWS));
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
                String view = "written" + WRITTEN.size();
                String path = directory.resolve(view).toString();
                troupe.range(ROWS).write().orc(path);
                troupe.read().orc(path).createTempView(view);
                WRITTEN.add(view);
                checkWritten(WRITTEN.getLast());
            }
            case INSERT -> {
                troupe.sql("INSERT INTO ledger SELECT id, %d FROM %s".formatted(WRITTEN.size(), numbers));
                WRITTEN.add("ledger WHERE lot = " + WRITTEN.size());
                checkWritten(WRITTEN.getLast());
            }
        }
    }

    private static void checkWritten(String source) {
        checkTotals("SELECT count(*) n, sum(id) total FROM " + source);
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
