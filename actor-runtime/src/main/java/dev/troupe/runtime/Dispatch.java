package dev.troupe.runtime;

import akka.actor.typed.ActorRef;
import akka.actor.typed.ActorSystem;
import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.cluster.Codec;
import dev.troupe.cluster.MessageSerializer;
import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import dev.troupe.optimizer.physical.FilterRoute;
import dev.troupe.optimizer.physical.Stage;
import dev.troupe.runtime.code.SharedCode;
import dev.troupe.runtime.schedule.Attempt;
import dev.troupe.runtime.schedule.Course;
import dev.troupe.runtime.schedule.Placement;
import dev.troupe.runtime.schedule.Schedule;
import dev.troupe.runtime.schedule.Source;
import dev.troupe.runtime.schedule.TaskId;
import dev.troupe.shuffle.FeedAddress;
import dev.troupe.shuffle.FeedId;
import dev.troupe.shuffle.OutputId;
import dev.troupe.storage.table.Split;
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
 * <p>A task that runs again has the same splits and partitions. Each of the {@link Placement}'s
 * workers is a seat, and all tasks of a seat move together when the node that hosts it is lost.
 */
final class Dispatch {
    /** A larger plan is pulled in chunks rather than sent in a message. */
    private static final int INLINE_BYTES = 64 * 1024;

    private record Packed(Stage stage, List<FilterRoute> filters) {}

    private final long query;
    private final List<Peer> workers;
    private final NodeResources node;
    private final Course course;
    private final Settings settings;
    private final boolean timed;
    private final ActorSystem<?> system;

    /** The worker that hosts each seat. */
    private final int[] hosts;

    private final Map<TaskId, TaskPlan.Parcel> parcels = new HashMap<>();
    /** What the parcels of each stage were made from. */
    private final Map<Integer, Packed> packed = new HashMap<>();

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
        int home = IntStream.of(hosts)
                .filter(worker -> workers.get(worker).address().equals(system.address()))
                .findFirst()
                .orElse(Placement.NO_WORKER);
        this.system = system;
        timed = run.timed();
        // Another process may have another default zone.
        settings = workers.size() == 1 && home != Placement.NO_WORKER
                ? run.settings()
                : run.settings()
                        .with(
                                Setting.TIME_ZONE.key(),
                                run.settings().get(Setting.TIME_ZONE).getId());
        course = new Course(
                new Placement(run.planning().plan(workers.size()), workers.size(), home),
                settings.get(Setting.ADAPTIVE_ROWS),
                node.budget().limit());
        placement().stages().forEach(this::pack);
    }

    Course course() {
        return course;
    }

    Placement placement() {
        return course.placement();
    }

    Schedule schedule() {
        return course.schedule();
    }

    boolean isResult(TaskId task) {
        return task.stage() == placement().last().id();
    }

    /** The worker that has the task now. */
    int host(TaskId task) {
        return hosts[placement().worker(task)];
    }

    /** Gives each seat of the {@code lost} workers to the one that has fewest, and returns the tasks that have moved. */
    Set<TaskId> moveFrom(Set<Integer> lost) {
        if (lost.isEmpty()) {
            return Set.of();
        }
        Set<TaskId> moved =
                placement().tasks().filter(task -> lost.contains(host(task))).collect(Collectors.toSet());
        int[] seats = new int[workers.size()];
        IntStream.of(hosts).forEach(host -> seats[host]++);
        for (int seat = 0; seat < hosts.length; seat++) {
            if (lost.contains(hosts[seat])) {
                hosts[seat] = IntStream.range(0, workers.size())
                        .boxed()
                        .filter(worker -> !lost.contains(worker))
                        .min(Comparator.comparingInt(worker -> seats[worker]))
                        .orElseThrow(() -> new TroupeException(
                                ErrorCode.WORKER_UNAVAILABLE, "Every worker of the query was lost."));
                seats[hosts[seat]]++;
            }
        }
        return moved;
    }

    /** The orders for a task whose inputs are complete. */
    Worker.StartTask orders(Attempt attempt, ActorRef<Driver.Report> driver) {
        TaskId task = attempt.task();
        if (attempt.number() == 1 && task.index() == 0) {
            pack(placement().stage(task.stage()));
        }
        Map<Integer, Worker.Input> inputs = new HashMap<>();
        placement().inputs(task.stage()).forEach(stage -> inputs.put(stage, input(stage, task)));
        Map<Integer, List<FeedAddress>> filters = new HashMap<>();
        for (FilterRoute filter : schedule().filters(task.stage())) {
            filters.put(
                    filter.filterId(),
                    placement().tasks(filter.producer()).stream()
                            .map(maker -> address(
                                    maker, OutputNames.filter(query, schedule().attempt(maker), filter.filterId()), 0))
                            .toList());
        }
        return new Worker.StartTask(
                query, attempt, parcel(task), inputs, filters, placement().layout(task), driver);
    }

    /** The query's rows. Each task of the last stage must have started, or if the result is held have finished. */
    BatchSource result() {
        List<FeedAddress> feeds =
                placement().resultTasks().stream().map(task -> rows(task, 0)).toList();
        return node.shuffle()
                .read(feeds, StageEnvironment.types(placement().last()), settings.get(Setting.BATCH_ROWS), 0);
    }

    /** What keeps the result right if it has to start over. */
    Handover handover() {
        if (!placement().isDistributed()) {
            return Handover.DIRECT;
        }
        return placement().holdsResult() ? new SingleHandover() : new LoggedHandover(node.budget());
    }

    /** Frees the plans that were offered to other nodes. */
    void close() {
        offered.forEach(node.shuffle()::withdraw);
    }

    /** Makes the parcels of a stage, unless they are up to date. A stage keeps those that it has started with. */
    private void pack(Stage stage) {
        Packed contents = new Packed(stage, course.filtersOf(stage.id()));
        if (contents.equals(packed.put(stage.id(), contents))) {
            return;
        }
        List<Map<Integer, List<Split>>> splits = placement().splits(stage.id());
        for (TaskId task : placement().tasks(stage.id())) {
            TaskPlan plan =
                    new TaskPlan(stage, splits.size(), splits.get(task.index()), contents.filters(), settings, timed);
            parcels.put(task, placement().isHome(task) ? new TaskPlan.ByReference(plan) : serialize(plan));
        }
    }

    private TaskPlan.Parcel serialize(TaskPlan plan) {
        Codec.Encoded encoded = MessageSerializer.codecOf(system).encodeWithLoaders(plan);
        return new TaskPlan.Inline(encoded.bytes(), node.code().describe(encoded.loaders()));
    }

    private TaskPlan.Parcel parcel(TaskId task) {
        if (parcels.get(task) instanceof TaskPlan.Inline(byte[] bytes, List<SharedCode> code)
                && bytes.length > INLINE_BYTES) {
            offered.add(OutputNames.plan(query, task));
            parcels.put(task, new TaskPlan.Offered(node.shuffle().offer(offered.getLast(), bytes), code));
        }
        return Objects.requireNonNull(parcels.get(task));
    }

    private Worker.Input input(int stage, TaskId reader) {
        List<Source> sources = course.sources(stage, reader);
        return new Worker.Input(
                sources.stream()
                        .map(source -> rows(source.task(), source.partition()))
                        .toList(),
                StageEnvironment.types(placement().stage(stage)),
                sources.stream().mapToLong(schedule()::rows).sum());
    }

    private FeedAddress rows(TaskId task, int partition) {
        return address(task, OutputNames.rows(query, schedule().attempt(task)), partition);
    }

    private FeedAddress address(TaskId task, OutputId output, int partition) {
        return new FeedAddress(workers.get(host(task)).blocks(), new FeedId(output, partition));
    }
}
