package dev.troupe.runtime.schedule;

import dev.troupe.optimizer.physical.FilterRoute;
import dev.troupe.optimizer.physical.Routing;
import dev.troupe.optimizer.physical.StagedPlan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The course of one query: its {@link Placement} and {@link Schedule}, and the changes that true sizes make to them. */
public final class Course {
    private final long leastRows;
    private final long memory;
    private final Schedule schedule;
    private Placement placement;
    private List<FilterRoute> filters;

    /** Each is decided once, before the first task of its join starts, so all attempts agree. */
    private final Map<SplittableJoin, SkewSplit> splits = new HashMap<>();

    /**
     * A query that has yet to start.
     *
     * @param leastRows the fewest that are worth a change
     * @param memory the bytes that a node has
     */
    public Course(Placement placement, long leastRows, long memory) {
        this.placement = placement;
        this.leastRows = leastRows;
        this.memory = memory;
        filters = placement.plan().stages().size() == 1 ? List.of() : FilterRoute.of(placement.plan());
        schedule = new Schedule(placement, filters);
    }

    /** The present one. A change leaves the tasks that have started as they are. */
    public Placement placement() {
        return placement;
    }

    public Schedule schedule() {
        return schedule;
    }

    /** The plan as it has run so far, with the reason for each change. */
    public StagedPlan plan() {
        StagedPlan plan = placement.plan();
        for (Map.Entry<SplittableJoin, SkewSplit> split : splits.entrySet()) {
            Optional<String> remark = split.getValue().remark();
            if (remark.isPresent()) {
                plan = plan.remarking(split.getKey().node(), remark.get());
            }
        }
        return plan;
    }

    /** The filters that a stage makes for others. */
    public List<FilterRoute> filtersOf(int stage) {
        return filters.stream().filter(filter -> filter.producer() == stage).toList();
    }

    /** Notes that an attempt has finished, with so many rows in each partition. */
    public Schedule.Step finished(Attempt attempt, List<Long> partitionRows) {
        return schedule.finished(attempt, partitionRows, this::reconsider);
    }

    /** What a task reads of a stage, leaving out what is empty. All inputs of the task must be complete. */
    public List<Source> sources(int stage, TaskId reader) {
        List<Source> sources = new ArrayList<>(placement.sources(stage, reader));
        for (SplittableJoin join : placement.splittableJoins(reader.stage())) {
            SkewSplit split =
                    splits.computeIfAbsent(join, _ -> new SkewSplit(join, placement, schedule::rows, leastRows));
            if (join.probe() == stage) {
                sources = new ArrayList<>(split.probe(reader.index(), sources));
            } else if (join.builds().contains(stage)) {
                for (int partition : split.copies(reader.index())) {
                    sources.addAll(placement.sources(stage, new TaskId(reader.stage(), partition)));
                }
            }
        }
        return sources.stream().filter(source -> schedule.rows(source) > 0).toList();
    }

    private void reconsider(int stage) {
        if (!(placement.stage(stage).routing() instanceof Routing.All)
                || placement.workers() == 1
                || placement.readers(stage).stream().anyMatch(schedule::hasStarted)) {
            return;
        }
        long rows = placement.tasks(stage).stream()
                .mapToLong(task -> schedule.rows(new Source(task, 0)))
                .sum();
        if (rows >= leastRows) {
            ShuffleInstead.revise(placement, placement.stage(stage), rows, memory)
                    .ifPresent(plan -> {
                        placement = placement.with(plan);
                        filters = FilterRoute.of(plan);
                        schedule.follow(placement, filters);
                    });
        }
    }
}
