package dev.troupe.runtime;

import dev.troupe.profile.QueryProgress;
import dev.troupe.runtime.schedule.Placement;
import dev.troupe.runtime.schedule.TaskId;
import dev.troupe.storage.table.Split;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Adds up how far the tasks of one query have come. It belongs to the driver. */
final class Headway {
    /** By stage, the rows in the splits of each task. */
    private final Map<Integer, long[]> toRead = new HashMap<>();

    private final Map<TaskId, Long> read = new HashMap<>();

    void advanced(TaskId task, long rows) {
        read.put(task, rows);
    }

    QueryProgress progress(Placement placement, Set<TaskId> finished) {
        List<TaskId> tasks = placement.tasks().toList();
        long all = 0;
        long done = 0;
        for (TaskId task : tasks) {
            long[] shares = toRead.computeIfAbsent(
                    task.stage(),
                    stage -> placement.splits(stage).stream()
                            .mapToLong(Headway::rows)
                            .toArray());
            // The plan of a stage may have changed since, until it started.
            long share = task.index() < shares.length ? shares[task.index()] : 0;
            all += share;
            done += finished.contains(task) ? share : Math.min(share, read.getOrDefault(task, 0L));
        }
        return new QueryProgress(
                done, all, (int) tasks.stream().filter(finished::contains).count(), tasks.size());
    }

    private static long rows(Map<Integer, List<Split>> scans) {
        return scans.values().stream()
                .flatMap(List::stream)
                .mapToLong(Split::rowCount)
                .sum();
    }
}
