package dev.troupe.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.troupe.ErrorCode;
import dev.troupe.Session;
import dev.troupe.TroupeException;
import dev.troupe.config.Settings;
import dev.troupe.runtime.session.LocalBackend;
import dev.troupe.spi.Result;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/**
 * 32 clients run mixed queries on three nodes, check the answers by arithmetic, and cancel some at random moments.
 * {@code -Dsoak.queries=10000} makes a long run.
 */
@Isolated
class SoakTest {
    private static final int CLIENTS = 32;
    private static final int QUERIES = Integer.getInteger("soak.queries", 200);
    private static final Duration LONGEST_CANCEL = Duration.ofMillis(Long.getLong("soak.cancel-millis", 1000));

    /** The larger sorts and joins spill. */
    private static final String OPERATOR_LIMIT = System.getProperty("soak.operator-limit", "512k");

    /** Each gives rows whose first column adds up to the sum of the numbers that it is given. */
    private static final List<String> KINDS = List.of(
            "SELECT sum(id) FROM (%s)",
            "SELECT id FROM (%s)",
            "SELECT id FROM (%s) ORDER BY id DESC",
            "SELECT sum(id) FROM (%s) GROUP BY id %% 101",
            "SELECT /*+ SHUFFLE(b) */ sum(a.id) FROM (%s) a JOIN range(40000) b ON a.id = b.id",
            "SELECT /*+ BROADCAST(b) */ sum(a.id) FROM (%s) a JOIN range(10) b ON a.id %% 10 = b.id",
            "SELECT sum(id) FROM (SELECT id, CAST(rand() * 50 AS INT) lot FROM (%s)) GROUP BY lot",
            "SELECT sum(id - 1 + r) FROM (SELECT id, rank() OVER (PARTITION BY id ORDER BY id) r FROM (%s))",
            "SELECT sum(id) FROM numbers SEMI JOIN (%s) USING (id)");

    private static final String ENDLESS = "SELECT max(hash(id)) FROM range(1000000000000000) GROUP BY id % 7";
    private static final int MOST_ROWS = 30_000;

    private final LongAccumulator slowestCancel = new LongAccumulator(Math::max, 0);
    private final AtomicInteger cancelled = new AtomicInteger();

    @Test
    void answersAreRightAndNothingIsLeft() {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        Settings settings = Settings.DEFAULTS
                .with("troupe.nodes", "3")
                .with("troupe.threads", "2")
                .with("troupe.cache.size", "0")
                .with("troupe.memory.operator-limit", OPERATOR_LIMIT);
        try (Engine engine = Engine.start(settings)) {
            try (Session troupe = new Session(LocalBackend.sharing(engine, settings))) {
                troupe.sql("CREATE TABLE numbers DISTRIBUTE BY HASH(id) AS SELECT id FROM range(" + MOST_ROWS + ")");
                // Loading classes is not what a cancellation is timed for.
                KINDS.forEach(kind -> assertThat(total(troupe.execute(kind.formatted(below(100)), Map.of())))
                        .isEqualTo(4950));
            }
            AtomicInteger next = new AtomicInteger();
            List<Session> sessions = Stream.generate(() -> new Session(LocalBackend.sharing(engine, settings)))
                    .limit(CLIENTS)
                    .toList();
            try (ExecutorService clients = Executors.newFixedThreadPool(CLIENTS)) {
                sessions.stream()
                        .map(troupe -> CompletableFuture.runAsync(
                                () -> {
                                    for (int seed = next.getAndIncrement();
                                            seed < QUERIES;
                                            seed = next.getAndIncrement()) {
                                        run(troupe, new SplittableRandom(seed));
                                    }
                                },
                                clients))
                        .toList()
                        .forEach(CompletableFuture::join);
            }
            assertThat(cancelled).hasValueGreaterThan(QUERIES / 20);
            for (Member member : engine.members()) {
                assertThat(member.resources().budget().reserved()).isZero();
                assertThat(member.resources().budget().disk().files()).isZero();
                await().untilAsserted(() -> assertThat(member.system().printTree())
                        .doesNotContain("driver-")
                        .containsPattern("troupe-worker .* no children"));
            }

            sessions.forEach(Session::close);
        }
        await().untilAsserted(() -> assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().startsWith("troupe") && !before.contains(thread)));
        System.out.printf(
                "%d queries, %d cancelled, the slowest in %d ms%n",
                QUERIES, cancelled.get(), slowestCancel.get() / 1_000_000);
        assertThat(Duration.ofNanos(slowestCancel.get())).isLessThan(LONGEST_CANCEL);
    }

    private void run(Session troupe, SplittableRandom random) {
        boolean endless = random.nextInt(12) == 0;
        long rows = 1L + random.nextInt(MOST_ROWS);
        String sql = endless ? ENDLESS : KINDS.get(random.nextInt(KINDS.size())).formatted(below(rows));
        Result result = troupe.execute(sql, Map.of());
        CompletableFuture<Long> cancelledAt = new CompletableFuture<>();
        if (endless || random.nextInt(4) == 0) {
            CompletableFuture.delayedExecutor(random.nextInt(200), TimeUnit.MILLISECONDS, Runnable::run)
                    .execute(() -> {
                        cancelledAt.complete(System.nanoTime());
                        result.cancel();
                    });
        }
        try {
            assertThat(total(result)).as(sql).isEqualTo(rows * (rows - 1) / 2);
        } catch (TroupeException e) {
            if (e.code() != ErrorCode.QUERY_CANCELLED || !cancelledAt.isDone()) {
                throw e;
            }
            // The failure comes only once every node has let go of the query.
            slowestCancel.accumulate(System.nanoTime() - cancelledAt.join());
            cancelled.incrementAndGet();
        }
    }

    /** The numbers below {@code end}, out of a range that is long enough to be read on every node. */
    private static String below(long end) {
        return "SELECT id DIV 10 id FROM range(%d) WHERE id %% 10 = 0 AND id DIV 10 < %d"
                .formatted(10 * MOST_ROWS, end);
    }

    private static long total(Result result) {
        return LongStream.of(Plans.drain(result)).sum();
    }
}
