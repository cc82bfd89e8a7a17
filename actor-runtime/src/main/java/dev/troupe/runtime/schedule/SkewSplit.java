package dev.troupe.runtime.schedule;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntToLongFunction;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Which tasks take over the probe rows of a join's overfull partitions. What one task wrote for one partition moves as
 * a whole, so a task that runs again gets the same rows.
 */
final class SkewSplit {
    /** A partition is skewed if it has this many times the mean. */
    private static final double SKEWED = 1.4;

    /** Rows stay on the node that wrote them unless that takes it beyond this many times the mean. */
    private static final double BEARABLE = 1.15;

    private final Placement placement;
    private final long[] buildRows;

    /** The rows of both sides that each task reads. */
    private final long[] loads;

    private final long busiestBefore;
    private final Set<Source> moved = new HashSet<>();
    private final Map<Integer, List<Source>> taken = new HashMap<>();
    private final Map<Integer, Set<Integer>> copied = new HashMap<>();

    /** Decides from the sizes of the join's complete inputs. Partitions with fewer than {@code leastRows} stay whole. */
    SkewSplit(SplittableJoin join, Placement placement, ToLongFunction<Source> rows, long leastRows) {
        this.placement = placement;
        buildRows = new long[placement.workers()];
        join.builds().forEach(stage -> add(stage, rows, buildRows));
        loads = buildRows.clone();
        add(join.probe(), rows, loads);
        busiestBefore = busiest();
        double mean = LongStream.of(loads).average().orElseThrow();
        int[] skewed = IntStream.range(0, loads.length)
                .filter(task -> loads[task] > SKEWED * mean && loads[task] - buildRows[task] >= leastRows)
                .toArray();
        for (int partition : skewed) {
            // What its owner wrote itself is not encoded for other nodes.
            placement.tasks(join.probe()).stream()
                    .filter(task -> placement.worker(task) != partition)
                    .map(task -> new Source(task, partition))
                    .sorted(Comparator.comparingLong(rows).reversed())
                    .forEach(source -> offer(source, rows.applyAsLong(source), mean));
        }
    }

    /** A task's probe rows, given those that it would have had. */
    List<Source> probe(int task, List<Source> planned) {
        return Stream.concat(
                        planned.stream().filter(source -> !moved.contains(source)),
                        taken.getOrDefault(task, List.of()).stream())
                .toList();
    }

    /** The partitions of the build sides that a task reads besides its own. */
    Set<Integer> copies(int task) {
        return copied.getOrDefault(task, Set.of());
    }

    /** What it has changed, if anything. */
    Optional<String> remark() {
        return moved.isEmpty()
                ? Optional.empty()
                : Optional.of(String.format(
                        Locale.ROOT,
                        "skewed partitions were split, so the busiest task read %,d rows instead of %,d",
                        busiest(),
                        busiestBefore));
    }

    private void add(int stage, ToLongFunction<Source> rows, long[] totals) {
        for (TaskId task : placement.tasks(stage)) {
            for (int partition = 0; partition < totals.length; partition++) {
                totals[partition] += rows.applyAsLong(new Source(task, partition));
            }
        }
    }

    private void offer(Source source, long rows, double mean) {
        int partition = source.partition();
        if (rows == 0 || loads[partition] <= mean) {
            return;
        }
        IntToLongFunction after =
                task -> loads[task] + rows + (copies(task).contains(partition) ? 0 : buildRows[partition]);
        int writer = placement.worker(source.task());
        int taker = after.applyAsLong(writer) <= BEARABLE * mean
                ? writer
                : IntStream.range(0, loads.length)
                        .boxed()
                        .min(Comparator.comparingLong(after::applyAsLong))
                        .orElseThrow();
        if (after.applyAsLong(taker) < loads[partition]) {
            loads[taker] = after.applyAsLong(taker);
            loads[partition] -= rows;
            moved.add(source);
            taken.computeIfAbsent(taker, _ -> new ArrayList<>()).add(source);
            copied.computeIfAbsent(taker, _ -> new TreeSet<>()).add(partition);
        }
    }

    private long busiest() {
        return LongStream.of(loads).max().orElseThrow();
    }
}
