package dev.troupe.optimizer;

import static dev.troupe.optimizer.PlannerOracle.counted;
import static dev.troupe.optimizer.PlannerOracle.expand;
import static dev.troupe.optimizer.PlannerOracle.filter;
import static dev.troupe.optimizer.PlannerOracle.join;
import static dev.troupe.optimizer.PlannerOracle.named;
import static dev.troupe.optimizer.PlannerOracle.project;
import static dev.troupe.optimizer.PlannerOracle.sum;
import static dev.troupe.optimizer.PlannerOracle.top;
import static dev.troupe.optimizer.PlannerOracle.union;
import static dev.troupe.optimizer.PlannerOracle.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.optimizer.memo.OperatorExpressions;
import dev.troupe.optimizer.physical.Deal;
import dev.troupe.optimizer.physical.FilterRoute;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.physical.PlanNode;
import dev.troupe.optimizer.physical.Routing;
import dev.troupe.optimizer.physical.Stage;
import dev.troupe.optimizer.physical.StagedPlan;
import dev.troupe.storage.table.Split;
import dev.troupe.storage.table.TableLayout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Runs a staged plan over {@link ClaimingTable}s task by task, and takes every liberty that the contract of the physical
 * plan allows: splits are dealt at random, and a dynamic filter drops only some of the rows that it may.
 */
final class StageSimulator {
    private final StagedPlan plan;
    private final Map<String, ClaimingTable> tables;
    private final int nodes;
    private final Random random;
    private final Map<Integer, List<List<Map<ColumnRef, Long>>>> outputs = new HashMap<>();
    private final Map<Integer, Set<Long>> filters = new HashMap<>();
    private final int deal;
    private List<Integer> ownFilters = List.of();
    private int tasks;
    private int task;

    StageSimulator(StagedPlan plan, Map<String, ClaimingTable> tables, int nodes, Random random) {
        this.plan = plan;
        this.tables = tables;
        this.nodes = nodes;
        this.random = random;
        this.deal = random.nextInt();
    }

    List<List<Long>> run() {
        Stage last = plan.stages().getLast();
        run(last, FilterRoute.of(plan));
        return PlannerOracle.values(
                outputs.get(last.id()).stream().flatMap(List::stream).toList(),
                last.root().output());
    }

    /** Runs a stage after those that it reads or takes filters from. A cycle among them would overflow the stack. */
    private void run(Stage stage, List<FilterRoute> routes) {
        if (outputs.containsKey(stage.id())) {
            return;
        }
        stage.inputs().forEach(input -> run(plan.stages().get(input), routes));
        Map<Integer, Set<Long>> received = new HashMap<>();
        for (FilterRoute route : routes) {
            if (route.consumers().contains(stage.id())) {
                run(plan.stages().get(route.producer()), routes);
                Set<Long> values = new HashSet<>();
                outputs.get(route.producer()).forEach(part -> part.forEach(row -> values.add(value(route.key(), row))));
                received.put(route.filterId(), values);
            }
        }
        ownFilters = stage.root()
                .nodes()
                .flatMap(node -> node.operator() instanceof Operator.HashJoin join
                        ? join.dynamicFilters().stream()
                        : Stream.empty())
                .map(Operator.FilterSource::filterId)
                .toList();
        tasks = stage.single() ? 1 : nodes;
        List<List<Map<ColumnRef, Long>>> byTask = new ArrayList<>();
        for (task = 0; task < tasks; task++) {
            filters.clear();
            filters.putAll(received);
            byTask.add(rows(stage.root()));
        }
        outputs.put(stage.id(), byTask);
    }

    private List<Map<ColumnRef, Long>> rows(PlanNode node) {
        List<ColumnRef> offered =
                node.inputs().stream().flatMap(input -> input.output().stream()).toList();
        assertThat(ColumnSet.of(offered).containsAll(ColumnSet.of(OperatorExpressions.of(node.operator()))))
                .as("the inputs of %s have its columns", node.operator())
                .isTrue();
        return named(PlannerOracle.values(compute(node), node.output()), node.output());
    }

    private List<Map<ColumnRef, Long>> compute(PlanNode node) {
        return switch (node.operator()) {
            case Operator.TableScan scan -> scan(scan, plan.splits().get(node.id()), plan.deal(node.id()));
            case Operator.Constants constants ->
                expand(task == 0 ? List.of(Map.of()) : List.of(), constants.columns(), constants.rows());
            case Operator.ExchangeRead read -> read(read);
            case Operator.Filter filter -> filter(input(node), filter.predicate());
            case Operator.Project project -> project(input(node), project.assignments());
            case Operator.Expand expand -> expand(input(node), expand.columns(), expand.projections());
            case Operator.HashJoin join ->
                hashJoin(join, node.inputs().get(0), node.inputs().get(1));
            case Operator.HashAggregate aggregate -> aggregate(aggregate, input(node));
            case Operator.GroupingSets sets -> {
                List<Map<ColumnRef, Long>> rows = input(node);
                List<ColumnRef> inputs = node.inputs().getFirst().output();
                yield aggregate(
                        new Operator.HashAggregate(Operator.Phase.COMPLETE, sets.keys(), sets.aggregations()),
                        expand(
                                rows,
                                Stream.concat(sets.keys().stream(), inputs.stream())
                                        .toList(),
                                sets.sets().stream()
                                        .map(set -> Stream.<Expression>concat(set.stream(), inputs.stream())
                                                .toList())
                                        .toList()));
            }
            case Operator.UnionAll union ->
                union(node.inputs().stream().map(this::rows).toList(), union.columns(), union.sources());
            case Operator.Sort sort -> top(input(node), List.of(), sort.keys(), Long.MAX_VALUE, 0);
            case Operator.TopN top -> top(input(node), top.partitionBy(), top.keys(), top.count(), top.offset());
            case Operator.Limit limit -> top(input(node), List.of(), List.of(), limit.count(), limit.offset());
            case Operator.Write _, Operator.Explode _, Operator.Window _, Operator.MapPartitions _ ->
                throw new IllegalArgumentException();
        };
    }

    private List<Map<ColumnRef, Long>> input(PlanNode node) {
        return rows(node.inputs().getFirst());
    }

    private List<Map<ColumnRef, Long>> scan(Operator.TableScan scan, List<Split> splits, Deal dealt) {
        ClaimingTable table = tables.get(scan.table());
        List<Integer> ordinals =
                scan.fields().stream().map(table.schema().fields()::indexOf).toList();
        List<List<Long>> mine = splits.stream()
                .map(split -> (int) ((Split.Numbers) split).first())
                .filter(row -> isMine(table, row, dealt))
                .map(row -> ordinals.stream().map(table.rows().get(row)::get).toList())
                .toList();
        return filter(named(mine, scan.columns()), scan.filter()).stream()
                .filter(row -> scan.dynamicFilters().stream().allMatch(target -> passes(target, row)))
                .toList();
    }

    private boolean passes(Operator.FilterTarget target, Map<ColumnRef, Long> row) {
        if (!ownFilters.contains(target.filterId()) && !filters.containsKey(target.filterId())) {
            return true;
        }
        Long value = row.get(target.column());
        Set<Long> published = Objects.requireNonNull(filters.get(target.filterId()), "The filter's join builds first");
        return (value != null && published.contains(value)) || random.nextInt(4) == 0;
    }

    private boolean isMine(ClaimingTable table, int row, Deal dealt) {
        return switch (dealt) {
            case Deal.Runs _ -> taskOf(List.of(table.name(), row)) == task;
            case Deal.Everywhere _ -> true;
            case Deal.Buckets(int count) -> {
                TableLayout.Bucketed stored = (TableLayout.Bucketed) table.layout();
                List<Long> key = stored.columns().stream()
                        .map(table.rows().get(row)::get)
                        .toList();
                yield bucketOf(key, stored.count()) % count % tasks == task;
            }
        };
    }

    private int bucketOf(List<Long> key, int count) {
        return Math.floorMod(new SplittableRandom(key.hashCode() + 1L + deal).nextInt(), count);
    }

    private int taskOf(List<?> key) {
        return new SplittableRandom(key.hashCode() ^ deal).nextInt(tasks);
    }

    private List<Map<ColumnRef, Long>> read(Operator.ExchangeRead read) {
        Stage source = plan.stages().get(read.stage());
        List<Map<ColumnRef, Long>> mine = new ArrayList<>();
        List<List<Map<ColumnRef, Long>>> byTask = outputs.get(source.id());
        for (int from = 0; from < byTask.size(); from++) {
            for (Map<ColumnRef, Long> row : byTask.get(from)) {
                boolean arrives = switch (source.routing()) {
                    case Routing.All _ -> true;
                    case Routing.Hash(List<ColumnRef> keys, int buckets)
                    when buckets > 0 -> bucketOf(PlannerOracle.values(row, keys), buckets) % tasks == task;
                    case Routing.Hash(List<ColumnRef> keys, int _) -> taskOf(PlannerOracle.values(row, keys)) == task;
                    case Routing.Stay _ -> from == task || tasks == 1;
                    case Routing.Client _ -> throw new IllegalArgumentException();
                };
                if (arrives) {
                    mine.add(row);
                }
            }
        }
        return named(PlannerOracle.values(mine, source.root().output()), read.columns());
    }

    private List<Map<ColumnRef, Long>> hashJoin(Operator.HashJoin join, PlanNode leftNode, PlanNode rightNode) {
        List<Map<ColumnRef, Long>> build = rows(join.buildLeft() ? leftNode : rightNode);
        for (Operator.FilterSource source : join.dynamicFilters()) {
            Operator.JoinKey key = join.keys().get(source.key());
            Set<Long> published = new HashSet<>();
            build.forEach(row -> published.add(value(join.buildLeft() ? key.left() : key.right(), row)));
            filters.put(source.filterId(), published);
        }
        List<Map<ColumnRef, Long>> probe = rows(join.buildLeft() ? rightNode : leftNode);
        List<Map<ColumnRef, Long>> left = join.buildLeft() ? build : probe;
        List<Map<ColumnRef, Long>> right = join.buildLeft() ? probe : build;
        List<Expression> condition = new ArrayList<>();
        for (Operator.JoinKey key : join.keys()) {
            // Keys are computed for every row, whether or not another key matches.
            left.forEach(row -> value(key.left(), row));
            right.forEach(row -> value(key.right(), row));
            Comparison.Operator operator =
                    key.nullSafe() ? Comparison.Operator.NOT_DISTINCT : Comparison.Operator.EQUAL;
            condition.add(new Comparison(operator, key.left(), key.right()));
        }
        condition.add(join.residual());
        return join(join.kind(), left, right, And.of(condition));
    }

    private static List<Map<ColumnRef, Long>> aggregate(
            Operator.HashAggregate aggregate, List<Map<ColumnRef, Long>> rows) {
        Map<ColumnRef, Expression> terms = new HashMap<>();
        for (Operator.PhasedAggregation each : aggregate.aggregations()) {
            terms.put(
                    aggregate.phase() == Operator.Phase.PARTIAL ? each.states().getFirst() : each.column(),
                    aggregate.phase() == Operator.Phase.FINAL ? each.states().getFirst() : counted(each.call()));
        }
        return sum(rows, aggregate.keys(), terms);
    }
}
