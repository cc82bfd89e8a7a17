package dev.troupe.runtime;

import akka.actor.typed.ActorRef;
import akka.actor.typed.ActorSystem;
import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.cluster.MessageSerializer;
import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import dev.troupe.optimizer.physical.FilterRoute;
import dev.troupe.runtime.schedule.Attempt;
import dev.troupe.runtime.schedule.Placement;
import dev.troupe.runtime.schedule.Repeatability;
import dev.troupe.runtime.schedule.Schedule;
import dev.troupe.runtime.schedule.TaskId;
import dev.troupe.shuffle.FeedAddress;
import dev.troupe.shuffle.FeedId;
import dev.troupe.shuffle.OutputId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes the orders for the tasks of one query. After its construction it belongs to the driver.
 *
 * <p>The {@link Placement} never changes, so a task that runs again has the same splits and partitions. Each of its
 * workers is a seat, and all tasks of a seat move together when the node that hosts it is lost.
 */
final class Dispatch {
    /** A larger plan is pulled in chunks rather than sent in a message. */
    private static final int INLINE_BYTES = 64 * 1024;

    private final long query;
    private final List<Peer> workers;
    private final NodeResources node;
    private final Placement placement;
    private final Schedule schedule;
    private final int home;
    private final int blockRows;
    /** The worker that hosts each seat. */
    private final int[] hosts;

    private final Map<TaskId, TaskPlan.Parcel> parcels = new HashMap<>();
    private final List<OutputId> offered = new ArrayList<>();

    /** Plans the query, and serializes the plans of the tasks on other nodes, so this belongs on a planning thread. */
    Dispatch(long query, Coordinator.Run run, List<Peer> workers, NodeResources node, ActorSystem<?> system) {
        if (workers.isEmpty()) {
            throw new TroupeException(ErrorCode.WORKER_UNAVAILABLE, "No worker is up.");
        }
        this.query = query;
        this.workers = workers;
        this.node = node;
        hosts = IntStream.range(0, workers.size()).toArray();
        home = IntStream.of(hosts)
                .filter(worker -> workers.get(worker).address().equals(system.address()))
                .findFirst()
                .orElse(Placement.NO_WORKER);
        placement = new Placement(run.planning().plan(workers.size()), workers.size(), home);
        List<FilterRoute> filters =
                placement.plan().stages().size() == 1 ? List.of() : FilterRoute.of(placement.plan());
        schedule = new Schedule(placement, filters);
        Settings settings = run.settings();
        blockRows = settings.get(Setting.BATCH_ROWS);
        // Another process may have another default zone.
        Settings shared = workers.size() == 1
                ? settings
                : settings.with(
                        Setting.TIME_ZONE.key(), settings.get(Setting.TIME_ZONE).getId());
        placement.tasks().forEach(task -> {
            TaskPlan plan = new TaskPlan(
                    placement.stage(task.stage()),
                    placement.taskCount(task.stage()),
                    placement.splits(task),
                    filters.stream()
                            .filter(filter -> filter.producer() == task.stage())
                            .toList(),
                    shared,
                    run.timed());
            parcels.put(
                    task,
                    placement.isHome(task)
                            ? new TaskPlan.ByReference(plan)
                            : new TaskPlan.Inline(
                                    MessageSerializer.codecOf(system).encode(plan)));
        });
    }

    Placement placement() {
        return placement;
    }

    Schedule schedule() {
        return schedule;
    }

    /** Whether other nodes have a part in the query. */
    boolean isDistributed() {
        return !placement.tasks().allMatch(placement::isHome);
    }

    boolean isResult(TaskId task) {
        return task.stage() == placement.plan().stages().getLast().id();
    }

    /** The worker that has the task now. */
    int host(TaskId task) {
        return hosts[placement.worker(task)];
    }

    /** Gives each seat of the {@code lost} workers to the one that has fewest, and returns the tasks that have moved. */
    Set<TaskId> moveFrom(Set<Integer> lost) {
        if (lost.isEmpty()) {
            return Set.of();
        }
        Set<TaskId> moved =
                placement.tasks().filter(task -> lost.contains(host(task))).collect(Collectors.toSet());
        for (int seat = 0; seat < hosts.length; seat++) {
            if (lost.contains(hosts[seat])) {
                hosts[seat] = IntStream.range(0, workers.size())
                        .boxed()
                        .filter(worker -> !lost.contains(worker))
                        .min(Comparator.comparingLong(worker -> IntStream.of(hosts)
                                .filter(host -> host == worker)
                                .count()))
                        .orElseThrow(() -> new TroupeException(
                                ErrorCode.WORKER_UNAVAILABLE, "Every worker of the query was lost."));
            }
        }
        return moved;
    }

    /** The orders for a task whose inputs are complete. */
    Worker.StartTask orders(Attempt attempt, ActorRef<Driver.Report> driver) {
        TaskId task = attempt.task();
        Map<Integer, Worker.Input> inputs = new HashMap<>();
        placement.inputs(task.stage()).forEach(stage -> inputs.put(stage, input(stage, task)));
        Map<Integer, List<FeedAddress>> filters = new HashMap<>();
        for (FilterRoute filter : schedule.filters(task.stage())) {
            filters.put(
                    filter.filterId(),
                    placement.tasks(filter.producer()).stream()
                            .map(maker -> address(
                                    maker, OutputNames.filter(query, schedule.attempt(maker), filter.filterId()), 0))
                            .toList());
        }
        return new Worker.StartTask(query, attempt, parcel(task), inputs, filters, placement.layout(task), driver);
    }

    /** The query's rows. Each task of the last stage must have started. */
    BatchSource result() {
        List<FeedAddress> feeds =
                placement.resultTasks().stream().map(task -> rows(task, 0)).toList();
        return node.shuffle()
                .read(feeds, StageEnvironment.types(placement.plan().stages().getLast()), blockRows, 0);
    }

    /** What keeps the result right if it has to start over. */
    Handover handover() {
        if (!isDistributed()) {
            return Handover.DIRECT;
        }
        return placement.plan().stages().stream().allMatch(Repeatability::holdsFor)
                ? new LoggedHandover(node.budget())
                : new HeldHandover();
    }

    /** Frees the plans that were offered to other nodes. */
    void close() {
        offered.forEach(node.shuffle()::withdraw);
    }

    private TaskPlan.Parcel parcel(TaskId task) {
        if (parcels.get(task) instanceof TaskPlan.Inline(byte[] bytes) && bytes.length > INLINE_BYTES) {
            offered.add(OutputNames.plan(query, task));
            parcels.put(task, new TaskPlan.Offered(node.shuffle().offer(offered.getLast(), bytes)));
        }
        return Objects.requireNonNull(parcels.get(task));
    }

    private Worker.Input input(int stage, TaskId reader) {
        List<FeedAddress> feeds = new ArrayList<>();
        long total = 0;
        for (TaskId producer : placement.tasks(stage)) {
            for (int partition : placement.partitionsRead(producer, reader)) {
                long rows = schedule.rows(producer, partition);
                if (rows > 0) {
                    feeds.add(rows(producer, partition));
                    total += rows;
                }
            }
        }
        return new Worker.Input(feeds, StageEnvironment.types(placement.stage(stage)), total);
    }

    private FeedAddress rows(TaskId task, int partition) {
        return address(task, OutputNames.rows(query, schedule.attempt(task)), partition);
    }

    private FeedAddress address(TaskId task, OutputId output, int partition) {
        return new FeedAddress(workers.get(host(task)).blocks(), new FeedId(output, partition));
    }
}
