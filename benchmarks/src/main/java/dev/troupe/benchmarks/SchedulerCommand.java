package dev.troupe.benchmarks;

import dev.troupe.cluster.Codec;
import dev.troupe.cluster.Surrogate;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.physical.PlanNode;
import dev.troupe.optimizer.physical.Routing;
import dev.troupe.optimizer.physical.Stage;
import dev.troupe.optimizer.physical.StagedPlan;
import dev.troupe.runtime.schedule.Attempt;
import dev.troupe.runtime.schedule.Course;
import dev.troupe.runtime.schedule.OutputSize;
import dev.troupe.runtime.schedule.Placement;
import dev.troupe.runtime.schedule.Wiring;
import dev.troupe.storage.table.Split;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Drives the real scheduler with simulated workers, which answer at once and have rows for every partition. The time
 * is the driver's: to decide, and to write and read those parts of the messages that depend on the size of the cluster.
 */
@Command(name = "scheduler", description = "Counts what each kind of stage costs on simulated clusters.")
final class SchedulerCommand implements Callable<Integer> {
    private static final ColumnRef ID = new ColumnRef(1, "id", Primitive.BIGINT);
    private static final int SPLITS_PER_NODE = 100;
    private static final long ROWS = 1000;
    private static final int ROUNDS = 7;

    private static final Codec CODEC = new Codec(
            List.of(Wiring.class, OutputSize.class),
            List.of(new Surrogate<>(BitSet.class, byte[].class, BitSet::toByteArray, BitSet::valueOf)));

    /** By the id of the stage, what it reads and where it sends that. */
    private static final List<String> STAGES =
            List.of("scan", "local read, to a shuffle", "shuffle read", "broadcast read", "gather");

    private static final class Tally {
        long messages;
        long bytes;
        long feeds;
        long nanos;
    }

    @Option(names = "--nodes", split = ",", description = "Sizes of the cluster.")
    private List<Integer> sizes = List.of(10, 100, 1000);

    @Override
    public Integer call() {
        if (sizes.stream().anyMatch(nodes -> nodes < 2)) {
            throw new BenchException("It takes at least 2 nodes.");
        }
        System.out.printf(
                "Simulated workers; the least time of %d rounds%n%8s  %-26s%12s%14s%14s%12s%n",
                ROUNDS, "nodes", "stage", "messages", "bytes a task", "block feeds", "driver ms");
        for (int nodes : sizes) {
            StagedPlan plan = plan(nodes);
            List<List<Tally>> rounds =
                    Stream.generate(() -> simulate(plan, nodes)).limit(ROUNDS).toList();
            for (Stage stage : plan.stages()) {
                Tally best = rounds.stream()
                        .map(round -> round.get(stage.id()))
                        .min(Comparator.comparingLong(tally -> tally.nanos))
                        .orElseThrow();
                System.out.printf(
                        Locale.ROOT,
                        "%,8d  %-26s%,12d%,14d%,14d%12.2f%n",
                        nodes,
                        STAGES.get(stage.id()),
                        best.messages,
                        best.bytes / (stage.single() ? 1 : nodes),
                        best.feeds,
                        best.nanos / 1e6);
            }
        }
        return 0;
    }

    private static List<Tally> simulate(StagedPlan plan, int nodes) {
        List<Tally> tallies = Stream.generate(Tally::new).limit(STAGES.size()).toList();
        Course course = new Course(new Placement(plan, nodes, 0), Long.MAX_VALUE, Long.MAX_VALUE);
        // The stages form a chain, so each step that starts any tasks starts all of one stage.
        List<Attempt> started = course.schedule().begin().start();
        for (Tally tally : tallies) {
            List<Wiring> orders = order(course, started, tally);
            List<byte[]> reports =
                    orders.stream().map(wiring -> work(wiring, tally)).toList();
            started = hear(course, started, reports, tally);
            // The orders, the report and the release of each task. One whose output streams also says that it has
            // started.
            tally.messages = orders.stream()
                    .mapToLong(wiring -> wiring.layout().streaming() ? 4 : 3)
                    .sum();
        }
        return tallies;
    }

    private static List<Wiring> order(Course course, List<Attempt> attempts, Tally tally) {
        long start = System.nanoTime();
        if (course.placement().splits(attempts.getFirst().task().stage()).size() != attempts.size()) {
            throw new BenchException("A task has been dealt nothing.");
        }
        List<Wiring> orders =
                attempts.stream().map(Attempt::task).map(course.wiring()).toList();
        orders.forEach(wiring -> tally.bytes += CODEC.encode(wiring).length);
        tally.nanos += System.nanoTime() - start;
        return orders;
    }

    /** A worker's part, which is not timed. It returns the report. */
    private static byte[] work(Wiring wiring, Tally tally) {
        wiring.inputs()
                .values()
                .forEach(input -> input.feeds()
                        .shares()
                        .forEach(share -> tally.feeds += share.tasks().cardinality()));
        long[] rows = new long[wiring.layout().partitions()];
        Arrays.fill(rows, ROWS);
        return CODEC.encode(OutputSize.of(rows));
    }

    /** Returns the attempts that start once these have finished. */
    private static List<Attempt> hear(Course course, List<Attempt> attempts, List<byte[]> reports, Tally tally) {
        long start = System.nanoTime();
        List<Attempt> next = new ArrayList<>();
        for (int i = 0; i < attempts.size(); i++) {
            tally.bytes += reports.get(i).length;
            next.addAll(course.finished(attempts.get(i), CODEC.decode(reports.get(i), OutputSize.class))
                    .start());
        }
        tally.nanos += System.nanoTime() - start;
        return next;
    }

    private static StagedPlan plan(int nodes) {
        StructField field = new StructField("id", Primitive.BIGINT);
        List<Routing> routes = List.of(
                new Routing.Stay(),
                new Routing.Hash(List.of(ID)),
                new Routing.All(),
                new Routing.All(),
                new Routing.Client());
        List<Stage> stages = new ArrayList<>();
        for (Routing routing : routes) {
            int id = stages.size();
            Operator operator = id == 0
                    ? new Operator.TableScan("range", List.of(field), List.of(ID), Literal.TRUE, List.of())
                    : new Operator.ExchangeRead(id - 1, List.of(ID));
            stages.add(new Stage(
                    id,
                    new PlanNode(id, operator, List.of(), List.of(ID), ROWS),
                    routing instanceof Routing.Client,
                    routing));
        }
        List<Split> splits = LongStream.range(0, (long) nodes * SPLITS_PER_NODE)
                .<Split>mapToObj(i -> new Split.Numbers(i * ROWS, 1, ROWS))
                .toList();
        return new StagedPlan(stages, Map.of(0, splits), StructType.of(field));
    }
}
