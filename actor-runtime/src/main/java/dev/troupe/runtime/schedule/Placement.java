package dev.troupe.runtime.schedule;

import dev.troupe.optimizer.physical.Deal;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.physical.Routing;
import dev.troupe.optimizer.physical.Stage;
import dev.troupe.optimizer.physical.StagedPlan;
import dev.troupe.shuffle.Layout;
import dev.troupe.shuffle.Partitioning;
import dev.troupe.storage.table.Split;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Where the tasks of one plan run, and which of them reads what. Workers are numbered from 0. */
public final class Placement {
    /** Stands for the driver's node if that is no worker. */
    public static final int NO_WORKER = -1;

    private final StagedPlan plan;
    private final int workers;
    private final int home;
    private final Map<Integer, Stage> stages = new HashMap<>();
    private final Map<Integer, List<Integer>> inputs = new HashMap<>();
    private final Map<Integer, List<Integer>> readers = new HashMap<>();

    /** {@code home} is the worker on the driver's node. */
    public Placement(StagedPlan plan, int workers, int home) {
        this.plan = plan;
        this.workers = workers;
        this.home = home;
        for (Stage stage : plan.stages()) {
            stages.put(stage.id(), stage);
            inputs.put(stage.id(), stage.inputs());
            readers.put(stage.id(), new ArrayList<>());
            inputs(stage.id()).forEach(input -> readers(input).add(stage.id()));
        }
    }

    public StagedPlan plan() {
        return plan;
    }

    public Stage stage(int id) {
        return Objects.requireNonNull(stages.get(id));
    }

    /** The stages that this one reads. */
    public List<Integer> inputs(int stage) {
        return Objects.requireNonNull(inputs.get(stage));
    }

    List<Integer> readers(int stage) {
        return Objects.requireNonNull(readers.get(stage));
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
        return plan.stages().stream().flatMap(stage -> tasks(stage.id()).stream());
    }

    /** The tasks whose rows are the result. */
    public List<TaskId> resultTasks() {
        return tasks(plan.stages().getLast().id());
    }

    public int worker(TaskId task) {
        return stage(task.stage()).single() ? Math.max(home, 0) : task.index();
    }

    public boolean isHome(TaskId task) {
        return worker(task) == home;
    }

    /** The task's splits, by the id of the scan. */
    public Map<Integer, List<Split>> splits(TaskId task) {
        Map<Integer, List<Split>> splits = new HashMap<>();
        stage(task.stage())
                .root()
                .nodes()
                .filter(node -> node.operator() instanceof Operator.TableScan)
                .forEach(scan -> splits.put(scan.id(), deal(scan.id(), task.index(), taskCount(task.stage()))));
        return splits;
    }

    /** The partitions of {@code producer}'s output that {@code reader} reads. */
    public List<Integer> partitionsRead(TaskId producer, TaskId reader) {
        if (taskCount(reader.stage()) == 1) {
            return IntStream.range(0, partitionCount(producer.stage())).boxed().toList();
        }
        return switch (stage(producer.stage()).routing()) {
            case Routing.All _, Routing.Client _ -> List.of(0);
            case Routing.Hash _ -> List.of(reader.index());
            case Routing.Stay _ -> producer.index() == reader.index() ? List.of(0) : List.of();
        };
    }

    public Layout layout(TaskId task) {
        if (stage(task.stage()).routing() instanceof Routing.Client) {
            return new Layout(List.of(new Layout.Audience(isHome(task), !isHome(task))), true);
        }
        int partitions = partitionCount(task.stage());
        BitSet local = new BitSet();
        BitSet remote = new BitSet();
        for (int stage : readers(task.stage())) {
            for (TaskId reader : tasks(stage)) {
                BitSet audience = worker(reader) == worker(task) ? local : remote;
                partitionsRead(task, reader).forEach(audience::set);
            }
        }
        return new Layout(
                IntStream.range(0, partitions)
                        .mapToObj(i -> new Layout.Audience(local.get(i), remote.get(i)))
                        .toList(),
                false);
    }

    private int partitionCount(int stage) {
        boolean hashed = stage(stage).routing() instanceof Routing.Hash;
        return hashed && readers(stage).stream().anyMatch(reader -> taskCount(reader) > 1) ? workers : 1;
    }

    private List<Split> deal(int scan, int task, int tasks) {
        List<Split> all = Objects.requireNonNull(plan.splits().get(scan));
        return switch (plan.deal(scan)) {
            case Deal.Runs _ -> share(all, task, tasks);
            case Deal.Everywhere _ -> all;
            case Deal.Buckets(int count) ->
                all.stream()
                        .filter(split -> ownerOf(split, count, tasks) == task)
                        .toList();
        };
    }

    private static int ownerOf(Split split, int buckets, int workers) {
        if (split.bucket() == Split.NO_BUCKET) {
            throw new IllegalStateException("A bucketed table has a split in no bucket: " + split);
        }
        return Partitioning.ownerOf(split.bucket() % buckets, workers);
    }

    /**
     * Cuts the rows into equal runs, and gives each split to the run that holds its middle. Nothing else counts, so the
     * same splits go to the same workers in every query, and find their columns in the cache.
     */
    static List<Split> share(List<Split> splits, int task, int tasks) {
        if (tasks == 1) {
            return splits;
        }
        double total = splits.stream().mapToDouble(Placement::weight).sum();
        List<Split> share = new ArrayList<>();
        double before = 0;
        for (Split split : splits) {
            double middle = before + weight(split) / 2;
            if (Math.min(tasks - 1, (int) (middle / total * tasks)) == task) {
                share.add(split);
            }
            before += weight(split);
        }
        return share;
    }

    private static double weight(Split split) {
        return (double) Math.max(1, split.rowCount());
    }
}
