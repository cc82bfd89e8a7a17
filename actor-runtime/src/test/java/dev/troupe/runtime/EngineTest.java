package dev.troupe.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.Row;
import dev.troupe.TroupeException;
import dev.troupe.config.Settings;
import dev.troupe.optimizer.physical.PlanNode;
import dev.troupe.optimizer.physical.Routing;
import dev.troupe.optimizer.physical.StagedPlan;
import dev.troupe.spi.Result;
import dev.troupe.storage.table.Split;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.parallel.Isolated;

@Timeout(60)
@Isolated
class EngineTest {
    @Nested
    class Embedded extends Queries {
        Embedded() {
            super(1);
        }
    }

    @Nested
    class Clustered extends Queries {
        Clustered() {
            super(3);
        }
    }

    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    abstract static class Queries {
        private final int nodes;
        private final Set<Thread> threadsBefore = Thread.getAllStackTraces().keySet();
        private final Engine engine;
        private Plans plans;

        Queries(int nodes) {
            this.nodes = nodes;
            engine = Engine.start(Settings.DEFAULTS
                    .with("troupe.nodes", Integer.toString(nodes))
                    .with("troupe.threads", "2")
                    .with("troupe.memory.limit", "96m")
                    .with("troupe.spill.limit", "16m"));
        }

        @BeforeEach
        void newPlan() {
            plans = new Plans();
        }

        @AfterEach
        void nothingStaysReserved() {
            assertThat(reserved()).isZero();
        }

        @AfterAll
        void closingCancelsQueriesAndEndsAllThreads() {
            Plans last = new Plans();
            Result running = run(last.result(last.endless(), false));
            assertThat(running.next()).isNotNull();

            engine.close();

            assertThatThrownBy(running::next).hasMessageContaining("QUERY_CANCELLED");
            assertThatThrownBy(() -> run(null).next()).hasMessageContaining("SESSION_CLOSED");
            await().untilAsserted(() -> assertThat(Thread.getAllStackTraces().keySet())
                    .noneMatch(thread -> thread.getName().startsWith("troupe") && !threadsBefore.contains(thread)));
        }

        @Test
        void theNodesShareTheMemory() {
            assertThat(engine.workers()).isEqualTo(nodes);
            assertThat(engine.members())
                    .allMatch(member -> member.resources().budget().limit() == (96 << 20) / nodes);
        }

        @Test
        void rowsStreamFromEveryNode() {
            assertThat(sorted(plans.result(plans.numbers(500_000, 10_000), false)))
                    .isEqualTo(LongStream.range(0, 500_000).toArray());
        }

        @Test
        void equalKeysOfTwoStagesMeetAndASingleTaskKeepsItsOrder() {
            int left = plans.stage(plans.numbers(200_000, 7_000), false, Plans.HASH);
            int right = plans.stage(plans.numbers(300_000, 1_000), true, Plans.HASH);
            int distinct = plans.stage(
                    plans.distinct(plans.union(plans.read(left), plans.read(right))), false, new Routing.All());

            assertThat(Plans.drain(run(plans.result(plans.descending(plans.read(distinct)), true))))
                    .isEqualTo(
                            LongStream.range(0, 300_000).map(i -> 299_999 - i).toArray());
        }

        @Test
        void aBroadcastReachesEveryTask() {
            int small = plans.stage(plans.numbers(10, 2), false, new Routing.All());

            assertThat(sorted(plans.result(plans.read(small), false)))
                    .isEqualTo(
                            LongStream.range(0, 10L * nodes).map(i -> i / nodes).toArray());
        }

        @Test
        void anOutputThatStaysIsReadBySeveralStages() {
            int shared = plans.stage(plans.numbers(9_000, 1_000), false, new Routing.Stay());
            int gathered = plans.stage(plans.read(shared), true, new Routing.Stay());

            assertThat(sorted(plans.result(plans.union(plans.read(shared), plans.read(gathered)), false)))
                    .isEqualTo(LongStream.range(0, 18_000).map(i -> i / 2).toArray());
        }

        @Test
        void noRowsMakeAnEmptyResult() {
            int none = plans.stage(plans.negative(plans.numbers(100, 10)), false, Plans.HASH);

            assertThat(sorted(plans.result(plans.read(none), false))).isEmpty();
        }

        @Test
        void aPlanLargerThanAFrameArrives() {
            Origin origin = new Origin.SqlText("-- " + "x".repeat(2_000_000) + "\nSELECT small", 2_000_011, 2_000_016);
            StagedPlan plan = plans.result(plans.requireSmall(plans.numbers(30_000, 1_000), origin), false);

            assertThat(sorted(plan)).isEmpty();
        }

        @Test
        void aFailureOnOneNodeKeepsItsPlaceHoweverLongTheText() {
            for (int padding : List.of(10, 2_000_000)) {
                Origin origin = new Origin.SqlText("x".repeat(padding) + "\nSELECT small", padding + 8, padding + 13);
                // Each worker in turn is the only one that meets a large number.
                for (int worker = 0; worker < nodes; worker++) {
                    StagedPlan plan = withLargeNumberAt(worker, origin);
                    assertThatThrownBy(() -> sorted(plan))
                            .hasMessageContainingAll("CAST_OVERFLOW", "line 2, column 8", "^^^^^");
                    assertThat(reserved()).isZero();
                }
            }
        }

        @Test
        void aFailureInPlanningComesOutOfTheResult() {
            Result result = engine.run(
                    _ -> {
                        throw new TroupeException(ErrorCode.INVALID_QUERY, "No.");
                    },
                    Settings.DEFAULTS);

            assertThatThrownBy(result::schema).hasMessageContaining("INVALID_QUERY");
            assertThatThrownBy(result::next).hasMessageContaining("INVALID_QUERY");
        }

        @Test
        void anUnreadResultHoldsItsTasksBackAndOthersStillRun() {
            try (Result unread = run(plans.result(plans.endless(), false))) {
                assertThat(unread.next()).isNotNull();
                Plans other = new Plans();

                assertThat(sorted(other.result(other.numbers(200_000, 1_000), false)))
                        .hasSize(200_000);
                assertThat(reserved()).isLessThan(nodes * (4L << 20));
            }
        }

        @Test
        void cancellingWakesAReaderWhoWaits() {
            Result result = run(plans.result(plans.negative(plans.endless()), false));
            CompletableFuture<Row> row = CompletableFuture.supplyAsync(result::next);
            assertThat(result.schema().names()).containsExactly("id");

            result.cancel();

            assertThatThrownBy(row::join).hasMessageContaining("QUERY_CANCELLED");
        }

        @Test
        void anInterruptCancels() {
            Result result = run(plans.result(plans.negative(plans.endless()), false));
            Thread.currentThread().interrupt();

            assertThatThrownBy(result::next).hasMessageContaining("QUERY_CANCELLED");
            assertThat(Thread.interrupted()).isTrue();
        }

        @Test
        void anOutputBeyondMemoryAndDiskFailsClearly() {
            int huge = plans.stage(plans.endless(), false, Plans.HASH);

            assertThatThrownBy(() -> sorted(plans.result(plans.read(huge), false)))
                    .hasMessageContaining("SPILL_FAILED");
        }

        @Test
        void concurrentQueriesThatEndAtAnyPointLeaveNothing() {
            int shuffled = plans.stage(plans.numbers(20_000, 1_000), false, Plans.HASH);
            StagedPlan plan = plans.result(plans.read(shuffled), false);
            try (ExecutorService clients = Executors.newFixedThreadPool(6)) {
                List<CompletableFuture<Void>> queries = IntStream.range(0, 120)
                        .mapToObj(i -> CompletableFuture.runAsync(() -> runUpTo(i % 4, plan), clients))
                        .toList();
                queries.forEach(CompletableFuture::join);
            }
        }

        private void runUpTo(int point, StagedPlan plan) {
            try (Result result = run(plan)) {
                switch (point) {
                    case 0 -> result.cancel();
                    case 1 -> assertThat(result.schema().size()).isOne();
                    case 2 -> assertThat(result.next()).isNotNull();
                    default ->
                        assertThat(LongStream.of(Plans.drain(result)).sum()).isEqualTo(20_000L * 19_999 / 2);
                }
            }
        }

        private StagedPlan withLargeNumberAt(int worker, Origin origin) {
            Plans failing = new Plans();
            PlanNode scan = failing.numbers(nodes, 1);
            StagedPlan plan = failing.result(failing.requireSmall(scan, origin), false);
            List<Split> splits = new ArrayList<>(plan.splits().get(scan.id()));
            splits.set(worker, new Split.Numbers(40_000, 1, 1));
            return new StagedPlan(plan.stages(), Map.of(scan.id(), splits), plan.schema());
        }

        private Result run(StagedPlan plan) {
            return engine.run(_ -> plan, Settings.DEFAULTS);
        }

        private long[] sorted(StagedPlan plan) {
            return LongStream.of(Plans.drain(run(plan))).sorted().toArray();
        }

        private long reserved() {
            return engine.members().stream()
                    .mapToLong(member -> member.resources().budget().reserved())
                    .sum();
        }
    }
}
