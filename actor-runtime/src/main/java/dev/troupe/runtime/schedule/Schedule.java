package dev.troupe.runtime.schedule;

import dev.troupe.optimizer.physical.Stage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The progress of one query: which stages can start, and whose output is no longer needed. */
public final class Schedule {
    /** Stages whose inputs have just become complete, and stages whose last reader has just finished. */
    public record Step(List<Integer> ready, List<Integer> spent) {}

    private final Placement placement;
    private final Map<TaskId, List<Long>> rows = new HashMap<>();
    private final Map<Integer, Integer> finishedTasks = new HashMap<>();

    public Schedule(Placement placement) {
        this.placement = placement;
    }

    /** The stages that read no other. */
    public List<Integer> first() {
        return placement.plan().stages().stream()
                .map(Stage::id)
                .filter(stage -> placement.inputs(stage).isEmpty())
                .toList();
    }

    /** Notes that a task has finished, with so many rows in each partition. Only its first report counts. */
    public Step finished(TaskId task, List<Long> partitionRows) {
        if (rows.putIfAbsent(task, partitionRows) != null
                || finishedTasks.merge(task.stage(), 1, Integer::sum) < placement.taskCount(task.stage())) {
            return new Step(List.of(), List.of());
        }
        return new Step(
                placement.readers(task.stage()).stream()
                        .filter(reader -> areComplete(placement.inputs(reader)))
                        .toList(),
                placement.inputs(task.stage()).stream()
                        .filter(input -> areComplete(placement.readers(input)))
                        .toList());
    }

    /** How many rows a finished task has in a partition. */
    public long rows(TaskId task, int partition) {
        return Objects.requireNonNull(rows.get(task)).get(partition);
    }

    public boolean isComplete() {
        return placement.tasks().allMatch(rows::containsKey);
    }

    private boolean areComplete(List<Integer> stages) {
        return stages.stream().allMatch(stage -> finishedTasks.getOrDefault(stage, 0) == placement.taskCount(stage));
    }
}
