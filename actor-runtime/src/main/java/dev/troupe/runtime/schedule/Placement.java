package dev.troupe.runtime.schedule;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.physical.PlanNode;
import dev.troupe.optimizer.physical.Routing;
import dev.troupe.optimizer.physical.Stage;
import dev.troupe.optimizer.physical.StagedPlan;
import dev.troupe.shuffle.Layout;
import dev.troupe.shuffle.Layout.Audience;
import dev.troupe.storage.table.Split;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Where the tasks of one plan run, and which of them reads what. Workers are numbered from 0. */
public final class Placement {
    /** Stands for the driver's node if that is no worker. */
    public static final int NO_WORKER = -1;

    /** The id of the stage, and of its one node, that collects a held result. The plan does not show it. */
    private static final int COLLECTOR = Integer.MAX_VALUE;

    private final StagedPlan plan;
    private final int workers;
    private final int home;
    private final boolean holdsResult;
    private final SequencedMap<Integer, Stage> stages = new LinkedHashMap<>();
    private final Map<Integer, List<Integer>> inputs = new HashMap<>();
    private final Map<Integer, List<Integer>> readers = new HashMap<>();
    private final Map<Integer, List<SplittableJoin>> splittableJoins = new HashMap<>();

    /** {@code home} is the worker on the driver's node. */
    public Placement(StagedPlan plan, int workers, int home) {
        this.plan = plan;
        this.workers = workers;
        this.home = home;
        plan.stages().forEach(this::add);
        holdsResult = isDistributed() && !Repeatability.holdsFor(plan);
        if (holdsResult && !last().single()) {
            List<ColumnRef> columns = last().root().output();
            PlanNode read = new PlanNode(
                    COLLECTOR,
                    new Operator.ExchangeRead(last().id(), columns),
                    List.of(),
                    columns,
                    last().root().estimatedRows());
            add(new Stage(COLLECTOR, read, true, new Routing.Client()));
        }
    }

    /** The same workers with another plan. */
    Placement with(StagedPlan changed) {
        return new Placement(changed, workers, home);
    }

    public StagedPlan plan() {
        return plan;
    }

    int workers() {
        return workers;
    }

    /** All that run, each after those that it reads. */
    public List<Stage> stages() {
        return List.copyOf(stages.values());
    }

    public Stage stage(int id) {
        return Objects.requireNonNull(stages.get(id));
    }

    /** The stage whose rows are the result. */
    public Stage last() {
        return stages.sequencedValues().getLast();
    }

    /** Whether other nodes have a part in the query. */
    public boolean isDistributed() {
        return home == NO_WORKER || (workers > 1 && !stages.values().stream().allMatch(Stage::single));
    }

    /**
     * Whether the result is whole on the driver's node before it is read. That is for rows which may differ from run to
     * run: once the reader has had some, no lost worker must make them start over.
     */
    public boolean holdsResult() {
        return holdsResult;
    }

    /** The stages that this one reads. */
    public List<Integer> inputs(int stage) {
        return Objects.requireNonNull(inputs.get(stage));
    }

    List<Integer> readers(int stage) {
        return Objects.requireNonNull(readers.get(stage));
    }

    List<SplittableJoin> splittableJoins(int stage) {
        return Objects.requireNonNull(splittableJoins.get(stage));
    }

    public int taskCount(int stage) {
        return stage(stage).single() ? 1 : workers;
    }

    public List<TaskId> tasks(int stage) {
        return IntStream.range(0, taskCount(stage))
                .mapToObj(index -> new TaskId(stage, index))
                .toList();
    }

    /** The tasks of all stages. */
    public Stream<TaskId> tasks() {
        return stages.keySet().stream().flatMap(stage -> tasks(stage).stream());
    }

    /** The tasks whose rows are the result. */
    public List<TaskId> resultTasks() {
        return tasks(last().id());
    }

    public int worker(TaskId task) {
        return stage(task.stage()).single() ? Math.max(home, 0) : task.index();
    }

    public boolean isHome(TaskId task) {
        return worker(task) == home;
    }

    /** For each task of a stage its splits, by the id of the scan. */
    public List<Map<Integer, List<Split>>> splits(int stage) {
        List<Map<Integer, List<Split>>> splits = Stream.<Map<Integer, List<Split>>>generate(HashMap::new)
                .limit(taskCount(stage))
                .toList();
        stage(stage)
                .root()
                .nodes()
                .filter(node -> node.operator() instanceof Operator.TableScan)
                .forEach(scan -> {
                    List<List<Split>> shares = SplitDealer.deal(
                            Objects.requireNonNull(plan.splits().get(scan.id())), plan.deal(scan.id()), splits.size());
                    for (int task = 0; task < splits.size(); task++) {
                        splits.get(task).put(scan.id(), shares.get(task));
                    }
                });
        return splits;
    }

    /** What {@code reader} reads of a stage, unless a skewed partition is split. */
    List<Share> shares(int stage, TaskId reader) {
        int tasks = taskCount(stage);
        if (taskCount(reader.stage()) == 1) {
            return IntStream.range(0, partitionCount(stage))
                    .mapToObj(partition -> Share.of(partition, 0, tasks))
                    .toList();
        }
        int index = reader.index();
        return switch (stage(stage).routing()) {
            case Routing.All _, Routing.Client _ -> List.of(Share.of(0, 0, tasks));
            case Routing.Hash _ -> List.of(Share.of(index, 0, tasks));
            case Routing.Stay _ -> index < tasks ? List.of(Share.of(0, index, index + 1)) : List.of();
        };
    }

    Layout layout(TaskId task) {
        if (task.stage() == last().id()) {
            return new Layout(audience(isHome(task)), !holdsResult);
        }
        int partitions = partitionCount(task.stage());
        if (partitions == 1) {
            return new Layout(audience(task, 0), false);
        }
        // Only the partition of the task's own worker differs from the others.
        int here = worker(task);
        return new Layout(
                partitions, audience(task, (here + 1) % partitions), Map.of(here, audience(task, here)), false);
    }

    private Audience audience(TaskId task, int partition) {
        return readers(task.stage()).stream()
                .map(reader -> audience(task, partition, reader))
                .reduce(Audience.NOBODY, Audience::and);
    }

    /** Where those tasks of the stage {@code reader} are that may read a partition of the task's. */
    private Audience audience(TaskId task, int partition, int reader) {
        int here = worker(task);
        if (taskCount(reader) == 1) {
            return audience(worker(new TaskId(reader, 0)) == here);
        }
        return switch (stage(task.stage()).routing()) {
            case Routing.All _, Routing.Client _ -> Audience.EVERYONE;
            case Routing.Stay _ -> audience(task.index() == here);
            case Routing.Hash _ ->
                partition == here
                                && splittableJoins(reader).stream()
                                        .anyMatch(join -> join.builds().contains(task.stage()))
                        ? Audience.EVERYONE
                        : audience(partition == here);
        };
    }

    private static Audience audience(boolean here) {
        return here ? Audience.HERE : Audience.ELSEWHERE;
    }

    private void add(Stage stage) {
        stages.put(stage.id(), stage);
        inputs.put(stage.id(), stage.inputs());
        readers.put(stage.id(), new ArrayList<>());
        inputs(stage.id()).forEach(input -> readers(input).add(stage.id()));
        splittableJoins.put(stage.id(), taskCount(stage.id()) == 1 ? List.of() : SplittableJoin.in(stage, plan));
    }

    private int partitionCount(int stage) {
        boolean hashed = stage(stage).routing() instanceof Routing.Hash;
        return hashed && readers(stage).stream().anyMatch(reader -> taskCount(reader) > 1) ? workers : 1;
    }
}
