package dev.troupe.runtime;

import akka.actor.typed.ActorRef;
import dev.troupe.cluster.Codec;
import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import dev.troupe.runtime.schedule.Placement;
import dev.troupe.runtime.schedule.Schedule;
import dev.troupe.runtime.schedule.TaskId;
import dev.troupe.shuffle.FeedAddress;
import dev.troupe.shuffle.FeedId;
import dev.troupe.shuffle.OutputId;
import dev.troupe.shuffle.Shuffle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** Writes the orders for the tasks of one planned query. After its construction it belongs to the driver. */
final class Dispatch {
    /** A larger plan is pulled in chunks rather than sent in a message. */
    private static final int INLINE_BYTES = 64 * 1024;

    private final long query;
    private final List<Peer> workers;
    private final Placement placement;
    private final Schedule schedule;
    private final Shuffle shuffle;
    private final int blockRows;
    private final Map<TaskId, TaskPlan.Parcel> parcels = new HashMap<>();
    private final List<OutputId> offered = new ArrayList<>();

    /** Serializes the plans of the tasks on other nodes, so this belongs on a planning thread. */
    Dispatch(
            long query,
            Placement placement,
            List<Peer> workers,
            Settings settings,
            Shuffle shuffle,
            Supplier<Codec> codec) {
        this.query = query;
        this.workers = workers;
        this.placement = placement;
        this.shuffle = shuffle;
        schedule = new Schedule(placement);
        blockRows = settings.get(Setting.BATCH_ROWS);
        // Another process may have another default zone.
        Settings shared = workers.size() == 1
                ? settings
                : settings.with(
                        Setting.TIME_ZONE.key(), settings.get(Setting.TIME_ZONE).getId());
        placement.tasks().forEach(task -> {
            TaskPlan plan = new TaskPlan(
                    placement.stage(task.stage()), placement.taskCount(task.stage()), placement.splits(task), shared);
            parcels.put(
                    task,
                    placement.isHome(task)
                            ? new TaskPlan.ByReference(plan)
                            : new TaskPlan.Inline(codec.get().encode(plan)));
        });
    }

    Placement placement() {
        return placement;
    }

    Schedule schedule() {
        return schedule;
    }

    /** The orders for a task whose inputs are complete. */
    Worker.StartTask orders(TaskId task, ActorRef<Driver.Report> driver) {
        TaskPlan.Parcel parcel = Objects.requireNonNull(parcels.remove(task));
        if (parcel instanceof TaskPlan.Inline(byte[] bytes) && bytes.length > INLINE_BYTES) {
            // No stage has a negative id, so this name is no task's output.
            offered.add(new OutputId(query, -1, offered.size()));
            parcel = new TaskPlan.Offered(shuffle.offer(offered.getLast(), bytes));
        }
        Map<Integer, Worker.Input> inputs = new HashMap<>();
        placement.inputs(task.stage()).forEach(stage -> inputs.put(stage, input(stage, task)));
        return new Worker.StartTask(query, task, parcel, inputs, placement.layout(task), driver);
    }

    /** The query's rows. Each task of the last stage must have started. */
    BatchSource result() {
        List<FeedAddress> feeds =
                placement.resultTasks().stream().map(task -> address(task, 0)).toList();
        return shuffle.read(
                feeds, StageEnvironment.types(placement.plan().stages().getLast()), blockRows, 0);
    }

    /** Frees the plans that were offered to other nodes. */
    void close() {
        offered.forEach(shuffle::withdraw);
    }

    private Worker.Input input(int stage, TaskId reader) {
        List<FeedAddress> feeds = new ArrayList<>();
        long total = 0;
        for (TaskId producer : placement.tasks(stage)) {
            for (int partition : placement.partitionsRead(producer, reader)) {
                long rows = schedule.rows(producer, partition);
                if (rows > 0) {
                    feeds.add(address(producer, partition));
                    total += rows;
                }
            }
        }
        return new Worker.Input(feeds, StageEnvironment.types(placement.stage(stage)), total);
    }

    private FeedAddress address(TaskId task, int partition) {
        OutputId output = new OutputId(query, task.stage(), task.index());
        return new FeedAddress(workers.get(placement.worker(task)).blocks(), new FeedId(output, partition));
    }
}
