package dev.troupe.execution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.IsNull;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.physical.PlanNode;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.optimizer.plan.SortKey;
import dev.troupe.types.Primitive;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** How tasks wait, share threads, stop and fail. {@link TestNode} checks each time that the budget is back at zero. */
class TaskTest {
    private static final long ENDLESS = 1L << 50;

    @Test
    void blockedSourceAndSinkHoldNoThread() {
        Deque<Runnable> queue = new ArrayDeque<>();
        TestNode node = new TestNode(2, 3);
        node.runOn(queue::add);
        ColumnRef left = node.column(Primitive.BIGINT);
        RowSource source = new RowSource(List.of(left), numbers(5), 3);
        CompletableFuture<Void> arrival = source.hold();
        Deque<CompletableFuture<Void>> credits = new ArrayDeque<>();
        node.output().onWrite(_ -> {
            credits.add(new CompletableFuture<>());
            return credits.getLast();
        });
        Task task = node.start(crossWithRange(node, node.read(List.of(left), source), 4));

        drain(queue);
        assertThat(node.output().rows()).isEmpty();
        arrival.complete(null);
        for (drain(queue); !credits.isEmpty(); drain(queue)) {
            assertThat(credits).as("one for each blocked pump").hasSizeLessThanOrEqualTo(2);
            credits.remove().complete(null);
        }

        assertThat(node.await(task)).hasSize(20).doesNotHaveDuplicates();
        assertThat(source.isClosed()).isTrue();
    }

    @Test
    void cancellationWakesABlockedTask() {
        TestNode node = new TestNode(2, 3);
        ColumnRef left = node.column(Primitive.BIGINT);
        RowSource source = new RowSource(List.of(left), numbers(5), 3);
        CompletableFuture<Void> arrival = source.hold();
        Task task = node.start(crossWithRange(node, node.read(List.of(left), source), 4));
        await().until(source::wasPolled);

        task.cancel();

        assertFails(node, task, ErrorCode.QUERY_CANCELLED);
        assertThat(arrival).isNotDone();
        assertThat(source.isClosed()).isTrue();
        assertThat(node.output().isClosed()).isTrue();
    }

    @Test
    void cancellationIsNoticedInsideAJoinThatMultipliesRows() {
        TestNode node = new TestNode(1, 100);
        Deque<Runnable> queue = new ArrayDeque<>();
        node.runOn(queue::add);
        ColumnRef left = node.column(Primitive.BIGINT);
        Task task = node.start(crossWithRange(node, node.read(List.of(left), numbers(100)), 10_000));
        node.output().onWrite(_ -> {
            task.cancel();
            return null;
        });

        drain(queue);

        assertFails(node, task, ErrorCode.QUERY_CANCELLED);
        assertThat(node.output().rows()).hasSizeBetween(1, 100);
    }

    @Test
    void endlessTaskLetsAnotherUseTheOnlyThread() {
        try (ExecutorService thread = Executors.newSingleThreadExecutor()) {
            TestNode busy = new TestNode(1, 100);
            TestNode quick = new TestNode(1, 100);
            busy.runOn(thread);
            quick.runOn(thread);
            ColumnRef id = busy.column(Primitive.BIGINT);
            Task endless = busy.start(
                    busy.node(new Operator.Filter(new IsNull(id)), List.of(id), busy.range(id, ENDLESS, Literal.TRUE)));

            assertThat(quick.run(quick.range(id, 3, Literal.TRUE))).isEqualTo(numbers(3));

            endless.cancel();
            assertFails(busy, endless, ErrorCode.QUERY_CANCELLED);
        }
    }

    @Test
    void smallPipelinesRunWithoutChangingThreads() {
        TestNode node = new TestNode(4, 100);
        Deque<Runnable> queue = new ArrayDeque<>();
        node.runOn(queue::add);
        Task task = node.start(crossWithRange(node, node.range(node.column(Primitive.BIGINT), 3, Literal.TRUE), 3));

        while (!queue.isEmpty()) {
            assertThat(queue).as("only the task's one strand, should it yield").hasSize(1);
            queue.remove().run();
        }

        assertThat(node.await(task)).hasSize(9);
    }

    @Test
    void limitStopsItsInput() {
        TestNode node = new TestNode(3, 100);
        PlanNode cross = crossWithRange(node, node.range(node.column(Primitive.BIGINT), ENDLESS, Literal.TRUE), 1000);

        assertThat(node.run(node.node(new Operator.Limit(250, 30), cross.output(), cross)))
                .hasSize(250)
                .doesNotHaveDuplicates();
    }

    @Test
    void rowsPastALimitAreStillMultiplied() {
        TestNode node = new TestNode(2, 2);
        ColumnRef id = node.column(Primitive.BIGINT);
        PlanNode limit = node.node(new Operator.Limit(3, 0), List.of(id), node.range(id, ENDLESS, Literal.TRUE));

        assertThat(node.run(crossWithRange(node, limit, 10))).hasSize(30).doesNotHaveDuplicates();
    }

    @Test
    void firstFailureWins() {
        TestNode node = new TestNode(1, 10);
        Deque<Runnable> queue = new ArrayDeque<>();
        node.runOn(queue::add);
        Task task = node.start(crossWithRange(node, node.range(node.column(Primitive.BIGINT), 100, Literal.TRUE), 100));
        IllegalStateException fault = new IllegalStateException("a fault in the sink");
        node.output().onWrite(_ -> {
            throw fault;
        });

        drain(queue);
        task.cancel();

        assertThatExceptionOfType(TroupeException.class)
                .isThrownBy(() -> node.await(task))
                .withCause(fault)
                .matches(failure -> failure.code() == ErrorCode.INTERNAL_ERROR);
        assertThat(node.output().isClosed()).isTrue();
    }

    @Test
    void failedWaitFailsTheTask() {
        TestNode node = new TestNode(2, 10);
        node.output()
                .onWrite(_ ->
                        CompletableFuture.failedFuture(new TroupeException(ErrorCode.WORKER_UNAVAILABLE, "Gone.")));

        assertFails(
                node,
                node.start(node.range(node.column(Primitive.BIGINT), ENDLESS, Literal.TRUE)),
                ErrorCode.WORKER_UNAVAILABLE);
    }

    @Test
    void stoppedThreadsFailTheTask() {
        TestNode node = new TestNode(2, 10);
        ExecutorService stopped = Executors.newSingleThreadExecutor();
        stopped.close();
        node.runOn(stopped);

        assertFails(
                node,
                node.start(node.range(node.column(Primitive.BIGINT), 5, Literal.TRUE)),
                ErrorCode.QUERY_CANCELLED);
    }

    @Test
    void cancellingASortThatSpillsFreesItsFile() {
        TestNode node = TestNode.spilling(2, 1000, 1 << 20);
        ColumnRef number = node.column(Primitive.BIGINT);
        Task task = node.start(node.node(
                new Operator.Sort(List.of(new SortKey(number, false, false))),
                List.of(number),
                node.range(number, 1L << 40, Literal.TRUE)));
        await().pollInterval(Duration.ofMillis(5))
                .until(() -> node.budget().disk().files() > 0);

        task.cancel();

        assertThatExceptionOfType(TroupeException.class)
                .isThrownBy(() -> node.await(task))
                .matches(failure -> failure.code() == ErrorCode.QUERY_CANCELLED);
    }

    /** The budget grows until the query fits, so that it runs out at many different allocations. */
    @Test
    void runningOutOfMemoryAnywhereLeaksNothing() {
        int failures = 0;
        for (long memory = 1000; ; memory += memory / 8) {
            TestNode node = new TestNode(2, 500, memory);
            PlanNode cross = crossWithRange(node, node.range(node.column(Primitive.BIGINT), 2, Literal.TRUE), 5000);
            List<SortKey> keys = List.of(new SortKey(cross.output().getLast(), false, false));
            try {
                assertThat(node.run(node.node(new Operator.Sort(keys), cross.output(), cross)))
                        .hasSize(10_000);
                break;
            } catch (TroupeException failure) {
                assertThat(failure.code()).isEqualTo(ErrorCode.OUT_OF_MEMORY);
                failures++;
            }
        }
        // The sorted rows alone take 160 kB.
        assertThat(failures).isGreaterThan(40);
    }

    @Test
    void hashTableIsFreedWhenItsProbeEnds() {
        TestNode node = new TestNode(2, 1000);
        PlanNode cross = crossWithRange(node, node.range(node.column(Primitive.BIGINT), 1, Literal.TRUE), 100_000);
        List<SortKey> keys = List.of(new SortKey(cross.output().getLast(), false, false));
        AtomicLong held = new AtomicLong();
        node.output().onWrite(_ -> {
            held.set(node.budget().reserved());
            return null;
        });

        assertThat(node.run(node.node(new Operator.TopN(List.of(), keys, 1, 0), cross.output(), cross)))
                .containsExactly(List.of(0L, 99_999L));
        // The table's one column took 800 kB.
        assertThat(held.get()).isBetween(1L, 400_000L);
    }

    private static PlanNode crossWithRange(TestNode node, PlanNode probe, long size) {
        ColumnRef right = node.column(Primitive.BIGINT);
        return node.node(
                new Operator.HashJoin(
                        JoinKind.Simple.INNER, List.of(), Literal.TRUE, false, Operator.Strategy.LOCAL, List.of()),
                List.of(probe.output().getFirst(), right),
                probe,
                node.range(right, size, Literal.TRUE));
    }

    private static List<List<Object>> numbers(int count) {
        return LongStream.range(0, count).mapToObj(List::<Object>of).toList();
    }

    private static void drain(Deque<Runnable> queue) {
        while (!queue.isEmpty()) {
            queue.remove().run();
        }
    }

    private static void assertFails(TestNode node, Task task, ErrorCode code) {
        assertThatExceptionOfType(TroupeException.class)
                .isThrownBy(() -> node.await(task))
                .extracting(TroupeException::code)
                .isEqualTo(code);
    }
}
