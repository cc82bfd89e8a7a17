package dev.troupe.optimizer.explore;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.expression.UserCall;
import dev.troupe.optimizer.memo.Alternative;
import dev.troupe.optimizer.memo.Group;
import dev.troupe.optimizer.memo.Logical;
import dev.troupe.optimizer.memo.Memo;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.Aggregate;
import dev.troupe.optimizer.plan.Assignment;
import dev.troupe.optimizer.plan.DependentJoin;
import dev.troupe.optimizer.plan.Expand;
import dev.troupe.optimizer.plan.Explode;
import dev.troupe.optimizer.plan.Filter;
import dev.troupe.optimizer.plan.Join;
import dev.troupe.optimizer.plan.Limit;
import dev.troupe.optimizer.plan.MapPartitions;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Plans;
import dev.troupe.optimizer.plan.Project;
import dev.troupe.optimizer.plan.Query;
import dev.troupe.optimizer.plan.Rows;
import dev.troupe.optimizer.plan.Scan;
import dev.troupe.optimizer.plan.Share;
import dev.troupe.optimizer.plan.SharedRead;
import dev.troupe.optimizer.plan.Sort;
import dev.troupe.optimizer.plan.TopN;
import dev.troupe.optimizer.plan.Union;
import dev.troupe.optimizer.plan.Window;
import dev.troupe.optimizer.switches.Named;
import dev.troupe.optimizer.switches.RewriteRule;
import dev.troupe.udf.UserFunction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Copies a normalized plan into the memo, each tree of joins in all its good orders, and then applies the rules. */
public final class Explorer {
    /** These see only what was copied in, so that they cannot undo or repeat each other. */
    private static final List<Rule> RESHAPING =
            List.of(new RestrictBeforeGrouping(), new PullAggregationAboveJoin(), new PushAggregationBelowJoin());

    /** These see every alternative. */
    private static final List<Rule> SPLITTING =
            List.of(new SplitAggregation(), new SplitLimit(), new AggregateBeforeExpand());

    private record Producer(Group group, List<ColumnRef> columns) {}

    private final Memo memo;
    private final Map<Integer, Producer> producers = new HashMap<>();

    private final Exploration exploration;

    private Explorer(Exploration exploration) {
        this.exploration = exploration;
        this.memo = exploration.memo();
    }

    /** Returns the group of the query's result. */
    public static Group explore(Query query, Exploration exploration) {
        Explorer explorer = new Explorer(exploration);
        Group root = explorer.copy(query.plan(), ColumnSet.of(query.output()));
        explorer.applyRules();
        return root;
    }

    /** All that it may apply. */
    public static List<Named> rewrites() {
        return Stream.of(
                        RESHAPING,
                        SPLITTING,
                        List.of(JoinEnumerator.REORDER),
                        RestrictBeforeGrouping.FORMS.stream()
                                .map(RewriteRule::named)
                                .toList())
                .<Named>flatMap(List::stream)
                .toList();
    }

    private void applyRules() {
        List<Rule> reshaping =
                RESHAPING.stream().filter(memo.switches()::allows).toList();
        for (Group group : List.copyOf(memo.groups())) {
            for (Alternative alternative : List.copyOf(group.alternatives())) {
                apply(reshaping, alternative, group);
            }
        }
        List<Rule> splitting =
                SPLITTING.stream().filter(memo.switches()::allows).toList();
        for (int g = 0; g < memo.groups().size(); g++) {
            Group group = memo.groups().get(g);
            for (int a = 0; a < group.alternatives().size(); a++) {
                apply(splitting, group.alternatives().get(a), group);
            }
        }
    }

    private void apply(List<Rule> rules, Alternative alternative, Group group) {
        for (Rule rule : rules) {
            int first = memo.groups().size();
            rule.apply(alternative, group, exploration);
            exploration.founded(first, rule);
        }
    }

    /** The group of a plan, with those of its columns that are {@code needed}. */
    private Group copy(Plan plan, ColumnSet needed) {
        if (JoinGraphBuilder.isReorderable(plan)) {
            JoinGraph graph = JoinGraphBuilder.build(plan, needed);
            List<Group> vertices = new ArrayList<>();
            for (int i = 0; i < graph.vertices().size(); i++) {
                vertices.add(copy(graph.vertices().get(i), graph.columnsNeededOf(i)));
                exploration.copied(graph.vertices().get(i), vertices.getLast());
            }
            return JoinEnumerator.enumerate(
                    graph,
                    vertices,
                    memo,
                    vertices.size() <= 2 || exploration.rewrites().admit(JoinEnumerator.REORDER));
        }
        return switch (plan) {
            case Scan scan -> over(new Logical.Read(scan, Literal.TRUE), scan, needed);
            case Filter(Scan scan, Expression predicate)
            when !UserCall.isIn(predicate, UserFunction::driverOnly) ->
                over(new Logical.Read(scan, predicate), scan, needed);
            case Rows rows -> whole(new Operator.Constants(rows.output(), rows.rows()), rows, needed);
            case Filter filter -> whole(new Operator.Filter(filter.predicate()), filter, needed);
            case Project project -> project(project, needed);
            case Explode explode ->
                addingColumns(
                        new Operator.Explode(explode.array(), explode.element(), explode.outer()), explode, needed);
            case Expand expand -> whole(new Operator.Expand(expand.output(), expand.projections()), expand, needed);
            case Aggregate aggregate -> whole(complete(aggregate), aggregate, needed);
            case Union union -> whole(new Operator.UnionAll(union.output(), union.sources()), union, needed);
            case TopN top ->
                whole(new Operator.TopN(top.partitionBy(), top.keys(), top.count(), top.offset()), top, needed);
            case Window window ->
                addingColumns(
                        new Operator.Window(window.partitionBy(), window.orderBy(), window.calls()), window, needed);
            case MapPartitions map ->
                whole(new Operator.MapPartitions(map.partition(), map.place(), map.call(), map.result()), map, needed);
            case Limit limit -> whole(new Operator.Limit(limit.count(), limit.offset()), limit, needed);
            case Sort sort -> over(new Logical.Order(sort.keys(), sort.arrangement()), sort, needed);
            case Join join -> joinAsWritten(join, needed);
            case Share share -> {
                Group producer = copy(share.producer(), ColumnSet.of(share.columns()));
                producers.put(share.id(), new Producer(producer, share.columns()));
                yield copy(share.body(), needed);
            }
            case SharedRead read -> {
                Producer producer = Objects.requireNonNull(producers.get(read.id()));
                yield over(
                        new Logical.Reuse(read.id(), producer.group(), producer.columns(), read.output()),
                        read,
                        needed);
            }
            case DependentJoin _ -> throw new IllegalArgumentException("A normalized plan has no dependent join");
        };
    }

    private Group project(Project project, ColumnSet needed) {
        List<Assignment> assignments = new ArrayList<>();
        boolean computes = false;
        for (Assignment assignment : project.assignments()) {
            if (needed.contains(assignment.column())) {
                assignments.add(assignment);
                computes |= !assignment.isIdentity();
            }
        }
        return computes
                ? whole(
                        new Operator.Project(List.copyOf(assignments)),
                        new Project(project.input(), assignments),
                        needed)
                : copy(project.input(), needed);
    }

    private static Operator complete(Aggregate aggregate) {
        List<Operator.PhasedAggregation> aggregations = aggregate.aggregations().stream()
                .map(each -> new Operator.PhasedAggregation(each.column(), each.call(), List.of()))
                .toList();
        return new Operator.HashAggregate(Operator.Phase.COMPLETE, aggregate.keys(), aggregations);
    }

    /** The group of an operator that passes on the columns of its input, and adds its own. */
    private Group addingColumns(Operator operator, Plan plan, ColumnSet needed) {
        Group input = copy(plan.inputs().getFirst(), needed.union(ColumnSet.of(Plans.expressions(plan))));
        return memo.group(new Alternative(new Logical.Whole(operator), input), needed.select(plan.output()));
    }

    private Group joinAsWritten(Join join, ColumnSet needed) {
        JoinCondition condition = JoinCondition.of(join);
        ColumnSet below = needed.union(ColumnSet.of(Plans.expressions(join)));
        Alternative alternative = condition.between(copy(join.left(), below), copy(join.right(), below));
        return memo.group(alternative, needed.select(join.output()));
    }

    private Group whole(Operator operator, Plan plan, ColumnSet needed) {
        return over(new Logical.Whole(operator), plan, needed);
    }

    private Group over(Logical operator, Plan plan, ColumnSet needed) {
        List<Expression> reads = Plans.expressions(plan);
        boolean passesColumnsOn =
                plan instanceof Filter || plan instanceof Sort || plan instanceof TopN || plan instanceof Limit;
        ColumnSet below = passesColumnsOn ? needed.union(ColumnSet.of(reads)) : ColumnSet.of(reads);
        List<Group> inputs = new ArrayList<>();
        for (Plan input : plan.inputs()) {
            inputs.add(copy(input, below));
        }
        List<ColumnRef> offered = passesColumnsOn ? inputs.getFirst().columns() : plan.output();
        return memo.group(new Alternative(operator, inputs), needed.select(offered));
    }
}
