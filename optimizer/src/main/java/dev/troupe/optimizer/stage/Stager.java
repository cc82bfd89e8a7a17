package dev.troupe.optimizer.stage;

import dev.troupe.columnar.domain.Domain;
import dev.troupe.columnar.domain.Domains;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.optimizer.implement.Search;
import dev.troupe.optimizer.memo.Choice;
import dev.troupe.optimizer.memo.Distribution;
import dev.troupe.optimizer.memo.Logical;
import dev.troupe.optimizer.memo.Step;
import dev.troupe.optimizer.physical.Deal;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.physical.PlanNode;
import dev.troupe.optimizer.physical.Routing;
import dev.troupe.optimizer.physical.Stage;
import dev.troupe.optimizer.physical.StagedPlan;
import dev.troupe.optimizer.plan.Assignment;
import dev.troupe.optimizer.plan.Ids;
import dev.troupe.optimizer.plan.Query;
import dev.troupe.optimizer.plan.ResultPartitions;
import dev.troupe.optimizer.plan.Scan;
import dev.troupe.storage.load.Destination;
import dev.troupe.storage.table.Split;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Turns the chosen plan of one query into {@link PlanNode}s, and starts a new {@link Stage} below each exchange. */
public final class Stager {
    private final Ids ids;
    private final DynamicFilters dynamicFilters;
    private final List<Stage> stages = new ArrayList<>();
    private final Map<Integer, List<Split>> splits = new HashMap<>();
    private final Map<Integer, Integer> stagesByShare = new HashMap<>();
    private final Map<Integer, Deal> deals = new HashMap<>();
    private final Map<Integer, String> rationales = new HashMap<>();
    private final Search search;
    private int nodes;

    /** {@code search} is the one that has chosen the plan. */
    public Stager(Ids ids, Search search, boolean dynamicFilters) {
        this.search = search;
        this.ids = ids;
        this.dynamicFilters = new DynamicFilters(search, dynamicFilters);
    }

    /** The stages that return the query's rows. */
    public StagedPlan returning(Choice plan, Query query) {
        return finish(root(plan, query.output()), plan, query.schema());
    }

    /** The stages that put the query's rows into {@code destination}, and return each task's report. */
    public StagedPlan writing(Choice plan, Query query, Destination destination) {
        ColumnRef report = ids.column("report", Primitive.BINARY);
        PlanNode write = node(
                new Operator.Write(destination, report, ResultPartitions.writers(query.plan(), search.tasks(plan))),
                List.of(root(plan, query.output())),
                List.of(report),
                1);
        return finish(write, plan, StructType.of(new StructField(report.name(), report.type(), false)));
    }

    private StagedPlan finish(PlanNode root, Choice plan, StructType schema) {
        stage(root, plan, new Routing.Client());
        return new StagedPlan(
                List.copyOf(stages),
                Map.copyOf(splits),
                Map.copyOf(deals),
                schema,
                new StagedPlan.Remarks(Map.copyOf(rationales), search.ignoredHints(plan)),
                List.of());
    }

    private int stage(PlanNode root, Choice plan, Routing routing) {
        stages.add(new Stage(stages.size(), root, plan.isSingle(), routing));
        return stages.size() - 1;
    }

    /** The top of a stage, which returns exactly {@code output}. */
    private PlanNode root(Choice plan, List<ColumnRef> output) {
        PlanNode top = convert(plan, List.of());
        return new PlanNode(
                top.id(), top.operator(), top.inputs(), List.copyOf(output), top.estimatedRows(), top.cost());
    }

    private PlanNode convert(Choice plan, List<DynamicFilters.Pending> filters) {
        return switch (plan.step()) {
            case Step.Read(Logical.Read read) -> scan(plan, read, filters);
            case Step.Reuse(Logical.Reuse reuse, Choice producer) ->
                node(plan, new Operator.ExchangeRead(sharedStage(reuse, producer), reuse.columns()), List.of());
            case Step.Join join -> join(plan, join, filters);
            case Step.Run(Operator operator) -> {
                List<PlanNode> inputs = new ArrayList<>();
                for (int i = 0; i < plan.inputs().size(); i++) {
                    inputs.add(convert(plan.inputs().get(i), dynamicFilters.into(plan, i, filters)));
                }
                yield node(plan, operator, inputs);
            }
            case Step.Exchange _ -> exchange(plan, plan.inputs().getFirst(), dynamicFilters.into(plan, 0, filters));
        };
    }

    private PlanNode scan(Choice plan, Logical.Read read, List<DynamicFilters.Pending> filters) {
        Scan scan = read.scan();
        ColumnSet used =
                ColumnSet.of(plan.group().columns()).union(read.filter().columns());
        Map<ColumnRef, Domain> domains = Domains.of(read.filter());
        List<StructField> fields = new ArrayList<>();
        Map<Integer, Domain> byOrdinal = new HashMap<>();
        for (int i = 0; i < scan.output().size(); i++) {
            ColumnRef column = scan.output().get(i);
            int ordinal = scan.ordinals().get(i);
            if (used.contains(column)) {
                fields.add(scan.table().schema().field(ordinal));
            }
            Domain domain = domains.get(column);
            if (domain != null) {
                byOrdinal.merge(ordinal, domain, Domain::intersect);
            }
        }
        Operator operator = new Operator.TableScan(
                scan.table().name(),
                List.copyOf(fields),
                used.select(scan.output()),
                read.filter(),
                dynamicFilters.targets(plan, read, filters));
        PlanNode node = node(plan, operator, List.of());
        splits.put(node.id(), scan.table().splits(byOrdinal));
        deals.put(node.id(), search.deal(read, plan));
        return node;
    }

    private PlanNode join(Choice plan, Step.Join step, List<DynamicFilters.Pending> filters) {
        Choice buildSide = plan.inputs().get(step.build());
        PlanNode build = convert(buildSide, dynamicFilters.into(plan, step.build(), filters));
        List<DynamicFilters.Pending> started = dynamicFilters.startedBy(step, buildSide);
        List<DynamicFilters.Pending> all = new ArrayList<>(dynamicFilters.into(plan, step.probe(), filters));
        all.addAll(started);
        PlanNode probe = convert(plan.inputs().get(step.probe()), all);
        if (!(build.operator() instanceof Operator.ExchangeRead) && dynamicFilters.leaveStage(started, probe)) {
            // The build side runs ahead as a stage of its own, whose rows stay where they are.
            int ahead = stage(build, buildSide, new Routing.Stay());
            build = node(buildSide, new Operator.ExchangeRead(ahead, build.output()), List.of());
        }
        Logical.Join join = step.join();
        Operator operator = new Operator.HashJoin(
                join.kind(),
                List.copyOf(join.keys()),
                join.residual(),
                step.buildLeft(),
                step.strategy(),
                dynamicFilters.sources(started));
        PlanNode node = node(plan, operator, step.buildLeft() ? List.of(build, probe) : List.of(probe, build));
        search.rationale(step, plan).ifPresent(text -> rationales.put(node.id(), text));
        return node;
    }

    private int sharedStage(Logical.Reuse reuse, Choice producer) {
        Integer stage = stagesByShare.get(reuse.share());
        if (stage == null) {
            stage = stage(root(producer, reuse.sources()), producer, new Routing.Stay());
            stagesByShare.put(reuse.share(), stage);
        }
        return stage;
    }

    private PlanNode exchange(Choice plan, Choice input, List<DynamicFilters.Pending> filters) {
        PlanNode root = convert(input, filters);
        Routing routing = plan.distribution() == Distribution.Simple.SPREAD ? new Routing.Stay() : new Routing.All();
        if (plan.distribution() instanceof Distribution.Hashed(List<Expression> keys, int buckets)) {
            List<Assignment> computed = new ArrayList<>();
            routing = new Routing.Hash(
                    keys.stream().map(key -> asColumn(key, computed)).toList(), buckets);
            root = computed.isEmpty() ? root : extended(root, computed);
        }
        return node(plan, new Operator.ExchangeRead(stage(root, input, routing), root.output()), List.of());
    }

    private ColumnRef asColumn(Expression key, List<Assignment> computed) {
        if (key instanceof ColumnRef column) {
            return column;
        }
        computed.add(new Assignment(ids.column("key", key.type()), key));
        return computed.getLast().column();
    }

    private PlanNode extended(PlanNode input, List<Assignment> computed) {
        List<Assignment> all = Stream.concat(input.output().stream().map(Assignment::identity), computed.stream())
                .toList();
        List<ColumnRef> output = all.stream().map(Assignment::column).toList();
        return node(new Operator.Project(all), List.of(input), output, input.estimatedRows());
    }

    private PlanNode node(Choice plan, Operator operator, List<PlanNode> inputs) {
        return new PlanNode(
                nodes++, operator, List.copyOf(inputs), List.copyOf(plan.group().columns()), plan.rows(), plan.cost());
    }

    private PlanNode node(Operator operator, List<PlanNode> inputs, List<ColumnRef> output, double rows) {
        return new PlanNode(nodes++, operator, List.copyOf(inputs), List.copyOf(output), rows);
    }
}
