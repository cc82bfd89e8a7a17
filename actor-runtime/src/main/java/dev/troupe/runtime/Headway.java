package dev.troupe.runtime;

import dev.troupe.optimizer.physical.Stage;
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

    private QueryProgress latest = QueryProgress.NONE;

    /** The last survey, with one task's news. All tasks answer an inquiry, so this must not look at the others. */
    QueryProgress advanced(TaskId task, long rows) {
        long before = read.getOrDefault(task, 0L);
        long now = Math.max(before, Math.min(share(task), rows));
        read.put(task, now);
        latest = new QueryProgress(
                latest.rowsRead() + now - before, latest.rowsToRead(), latest.tasksDone(), latest.tasks());
        return latest;
    }

    QueryProgress survey(Placement placement, Set<TaskId> finished) {
        for (Stage stage : placement.stages()) {
            toRead.computeIfAbsent(
                    stage.id(),
                    id -> placement.splits(id).stream().mapToLong(Headway::rows).toArray());
        }
        finished.forEach(task -> read.put(task, share(task)));
        List<TaskId> tasks = placement.tasks().toList();
        latest = new QueryProgress(
                read.values().stream().mapToLong(Long::longValue).sum(),
                tasks.stream().mapToLong(this::share).sum(),
                finished.size(),
                tasks.size());
        return latest;
    }

    private long share(TaskId task) {
        long[] shares = toRead.get(task.stage());
        // The plan of a stage may have changed since its shares were counted, until it started.
        return shares != null && task.index() < shares.length ? shares[task.index()] : 0;
    }

    private static long rows(Map<Integer, List<Split>> scans) {
        return scans.values().stream()
                .flatMap(List::stream)
                .mapToLong(Split::rowCount)
                .sum();
    }
}
