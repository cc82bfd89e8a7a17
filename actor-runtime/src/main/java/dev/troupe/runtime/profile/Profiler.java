package dev.troupe.runtime.profile;

import dev.troupe.execution.TaskMetrics;
import dev.troupe.optimizer.explain.PlanWords;
import dev.troupe.optimizer.physical.FilterRoute;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.physical.PlanNode;
import dev.troupe.optimizer.physical.Stage;
import dev.troupe.optimizer.physical.StagedPlan;
import dev.troupe.profile.QueryProfile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Turns {@link Measurements} into the profile that users get. */
public final class Profiler {
    private final StagedPlan plan;
    private final PlanWords words;
    private final Map<Integer, List<Measurements.Task>> tasks;
    private final Map<Integer, List<TaskMetrics.Node>> nodes;

    private final UnaryOperator<String> editor;

    private Profiler(Measurements run, UnaryOperator<String> editor) {
        this.editor = editor;
        plan = run.plan();
        words = new PlanWords(plan);
        tasks = run.tasks().stream()
                .sorted(Comparator.comparingInt(task -> task.attempt().task().index()))
                .collect(Collectors.groupingBy(task -> task.attempt().task().stage()));
        nodes = run.tasks().stream()
                .flatMap(task -> task.report().metrics().operators().stream())
                .collect(Collectors.groupingBy(TaskMetrics.Node::id));
    }

    public static QueryProfile of(Measurements run) {
        return of(run, UnaryOperator.identity());
    }

    /** Passes all words that may quote the query through {@code editor}. */
    public static QueryProfile of(Measurements run, UnaryOperator<String> editor) {
        Profiler profiler = new Profiler(run, editor);
        List<Stage> stages = run.plan().stages();
        // Columns are numbered as they are first mentioned, and the text of a plan starts with its last stage.
        List<QueryProfile.Stage> described =
                stages.reversed().stream().map(profiler::stage).toList();
        return new QueryProfile(
                run.planningNanos(),
                run.runningNanos(),
                List.copyOf(described.reversed()),
                stages.stream()
                        .flatMap(stage -> stage.inputs().stream().map(input -> profiler.exchange(input, stage)))
                        .toList(),
                profiler.filters());
    }

    private QueryProfile.Stage stage(Stage stage) {
        List<QueryProfile.Task> ran = tasks(stage).stream()
                .map(task -> new QueryProfile.Task(
                        task.attempt().task().index(),
                        task.attempt().number(),
                        task.node(),
                        task.startNanos(),
                        task.endNanos(),
                        task.rows(),
                        task.report().metrics().peakBytes()))
                .toList();
        return new QueryProfile.Stage(
                stage.id(),
                editor.apply(words.stage(stage)),
                ran,
                stage.root().nodes().map(node -> operator(node, ran.size())).toList());
    }

    private QueryProfile.Operator operator(PlanNode node, int taskCount) {
        long rows = values(node, TaskMetrics.Node::rows).sum();
        long input = values(node, TaskMetrics.Node::scanned).sum()
                + node.inputs().stream()
                        .flatMapToLong(below -> values(below, TaskMetrics.Node::rows))
                        .sum();
        long busy = values(node, TaskMetrics.Node::busyNanos).sum();
        double actual = (double) Math.max(1, rows);
        double estimate = Math.max(1, finite(node.estimatedRows()));
        return new QueryProfile.Operator(
                node.id(),
                node.operator().getClass().getSimpleName(),
                editor.apply(words.operator(node)),
                node.inputs().stream().map(PlanNode::id).toList(),
                finite(node.estimatedRows()),
                finite(node.cost()),
                input,
                values(node, TaskMetrics.Node::skipped).sum(),
                rows,
                values(node, TaskMetrics.Node::bytes).sum(),
                taskCount == 0 ? 0 : Math.max(actual, estimate) / Math.min(actual, estimate),
                input > rows ? 1 - (double) rows / input : 0,
                most(node, TaskMetrics.Node::wallNanos),
                busy / Math.max(1, taskCount),
                most(node, TaskMetrics.Node::busyNanos),
                busy == 0 ? 0 : Math.max(input, rows) * 1e9 / busy,
                most(node, TaskMetrics.Node::peakBytes),
                values(node, TaskMetrics.Node::spilledBytes).sum());
    }

    private QueryProfile.Exchange exchange(int from, Stage reader) {
        List<Measurements.Traffic> reads = tasks(reader).stream()
                .flatMap(task -> task.report().reads().stream())
                .filter(read -> read.stage() == from)
                .toList();
        long rows = reader.root()
                .nodes()
                .filter(node -> node.operator() instanceof Operator.ExchangeRead read && read.stage() == from)
                .flatMapToLong(node -> values(node, TaskMetrics.Node::rows))
                .sum();
        return new QueryProfile.Exchange(
                from,
                reader.id(),
                rows,
                reads.stream().mapToLong(Measurements.Traffic::localBytes).sum(),
                reads.stream().mapToLong(Measurements.Traffic::networkBytes).sum());
    }

    private List<QueryProfile.Filter> filters() {
        Map<Integer, Integer> senders = new HashMap<>();
        FilterRoute.of(plan).forEach(route -> senders.put(route.filterId(), route.producer()));
        Map<Integer, List<QueryProfile.Target>> targets = new HashMap<>();
        List<QueryProfile.Filter> filters = new ArrayList<>();
        forEachNode((stage, node) -> {
            if (node.operator() instanceof Operator.TableScan scan) {
                scan.dynamicFilters()
                        .forEach(target -> targets.computeIfAbsent(target.filterId(), _ -> new ArrayList<>())
                                .add(target(stage, node, target)));
            }
        });
        forEachNode((stage, node) -> {
            if (node.operator() instanceof Operator.HashJoin join) {
                for (Operator.FilterSource source : join.dynamicFilters()) {
                    Operator.JoinKey key = join.keys().get(source.key());
                    int id = source.filterId();
                    filters.add(new QueryProfile.Filter(
                            id,
                            node.id(),
                            editor.apply(words.expression(join.buildKey(key))),
                            senders.getOrDefault(id, stage.id()),
                            List.copyOf(targets.getOrDefault(id, List.of()))));
                }
            }
        });
        return filters.stream()
                .sorted(Comparator.comparingInt(QueryProfile.Filter::id))
                .toList();
    }

    private QueryProfile.Target target(Stage stage, PlanNode scan, Operator.FilterTarget target) {
        List<QueryProfile.Use> uses = new ArrayList<>();
        for (Measurements.Task task : tasks(stage)) {
            task.report().metrics().filters().stream()
                    .filter(use -> use.filterId() == target.filterId() && use.scan() == scan.id())
                    .forEach(use -> uses.add(new QueryProfile.Use(
                            task.attempt().task().index(),
                            task.node(),
                            use.kind(),
                            use.bytes(),
                            use.tested(),
                            use.removed())));
        }
        return new QueryProfile.Target(
                stage.id(), scan.id(), editor.apply(words.expression(target.column())), List.copyOf(uses));
    }

    private void forEachNode(BiConsumer<Stage, PlanNode> action) {
        plan.stages().forEach(stage -> stage.root().nodes().forEach(node -> action.accept(stage, node)));
    }

    private List<Measurements.Task> tasks(Stage stage) {
        return tasks.getOrDefault(stage.id(), List.of());
    }

    private LongStream values(PlanNode node, ToLongFunction<TaskMetrics.Node> metric) {
        return nodes.getOrDefault(node.id(), List.of()).stream().mapToLong(metric);
    }

    private long most(PlanNode node, ToLongFunction<TaskMetrics.Node> metric) {
        return values(node, metric).max().orElse(0);
    }

    /** JSON has no infinity, which the estimate of a great many cross joins reaches. */
    private static double finite(double value) {
        return value < Double.MAX_VALUE ? value : Double.MAX_VALUE;
    }
}
