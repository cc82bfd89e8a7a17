package dev.troupe.optimizer.normalize.unnest;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.aggregate.AggregateLibrary;
import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.Coalesce;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.optimizer.normalize.rewrite.Context;
import dev.troupe.optimizer.normalize.rewrite.Expressions;
import dev.troupe.optimizer.normalize.unnest.Correlation.Partitioned;
import dev.troupe.optimizer.plan.Aggregate;
import dev.troupe.optimizer.plan.Aggregation;
import dev.troupe.optimizer.plan.Assignment;
import dev.troupe.optimizer.plan.DependentJoin;
import dev.troupe.optimizer.plan.Expand;
import dev.troupe.optimizer.plan.Explode;
import dev.troupe.optimizer.plan.Filter;
import dev.troupe.optimizer.plan.Ids;
import dev.troupe.optimizer.plan.Join;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.optimizer.plan.Limit;
import dev.troupe.optimizer.plan.MapPartitions;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.PlanProperties;
import dev.troupe.optimizer.plan.Plans;
import dev.troupe.optimizer.plan.Project;
import dev.troupe.optimizer.plan.Rows;
import dev.troupe.optimizer.plan.Scan;
import dev.troupe.optimizer.plan.Share;
import dev.troupe.optimizer.plan.SharedRead;
import dev.troupe.optimizer.plan.Shares;
import dev.troupe.optimizer.plan.Sort;
import dev.troupe.optimizer.plan.TopN;
import dev.troupe.optimizer.plan.Union;
import dev.troupe.optimizer.plan.Window;
import dev.troupe.optimizer.switches.Rewrites;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Lifts the correlation of one subquery through each kind of operator, from the leaves up. */
final class Decorrelator {
    private final Unnester unnester;
    private final OuterQuery outer;
    private final Shares shares;
    private final Correlation correlation;
    private final PlanProperties properties;
    private final Ids ids;
    private final Rewrites rewrites;

    Decorrelator(Unnester unnester, OuterQuery outer, Shares shares, Context context) {
        this.unnester = unnester;
        this.outer = outer;
        this.shares = shares;
        this.properties = context.properties();
        this.ids = context.ids();
        this.rewrites = context.rewrites();
        this.correlation = new Correlation(outer, ids);
    }

    Lifted lift(Plan plan) {
        if (!(plan instanceof Sort) && properties.free(plan).isEmpty()) {
            return Lifted.uncorrelated(unnester.rewrite(plan));
        }
        return switch (plan) {
            case Scan _, SharedRead _ -> Lifted.uncorrelated(plan);
            case Rows rows -> {
                OuterQuery.Domain domain = outer.domain();
                yield expand(Lifted.bound(domain.plan(), domain.columns()), rows.output(), rows.rows());
            }
            case Filter filter -> correlation.filter(lift(filter.input()), And.conjuncts(filter.predicate()));
            case Project project -> project(project);
            case Explode explode -> {
                Lifted input = inputFor(explode);
                yield input.over(substitute(explode.withInputs(List.of(input.plan())), input));
            }
            case Expand expand -> expand(inputFor(expand), expand.output(), expand.projections());
            case Aggregate aggregate ->
                aggregate.keys().isEmpty() ? scalar(aggregate) : grouped(aggregate, aggregate.aggregations());
            case Window window -> window(window);
            case MapPartitions map ->
                throw new TroupeException(
                        ErrorCode.UNSUPPORTED_FEATURE,
                        "The input of a function of partitions cannot read the columns of an outer query.",
                        map.call().origin());
            case Join join -> join(join);
            case DependentJoin join -> nested(join);
            case Union union -> union(union);
            case Sort sort -> lift(sort.input()).orderedBy(sort.keys());
            case TopN top -> top(lift(top.input()).orderedBy(top.keys()), top.partitionBy(), top.count(), top.offset());
            case Limit limit -> top(lift(limit.input()), List.of(), limit.count(), limit.offset());
            case Share share -> share(share);
        };
    }

    /** Computes an aggregate without keys as groups. */
    ScalarAggregate group(Aggregate aggregate) {
        List<Aggregation> aggregations = new ArrayList<>();
        List<Assignment> defaults = new ArrayList<>();
        for (Aggregation aggregation : aggregate.aggregations()) {
            Literal empty = AggregateLibrary.emptyResult(aggregation.call());
            ColumnRef ofGroup = empty.isNull() ? aggregation.column() : ids.copy(aggregation.column());
            aggregations.add(new Aggregation(ofGroup, aggregation.call()));
            if (!empty.isNull()) {
                defaults.add(new Assignment(aggregation.column(), new Coalesce(List.of(ofGroup, empty))));
            }
        }
        return new ScalarAggregate(grouped(aggregate, aggregations), defaults);
    }

    /** The first input, made fit for what the operator evaluates. */
    private Lifted inputFor(Plan plan) {
        return correlation.provide(lift(plan.inputs().getFirst()), ColumnSet.of(Plans.expressions(plan)), isSafe(plan));
    }

    private static boolean isSafe(Plan plan) {
        return !Plans.canFail(plan) && Plans.isDeterministic(plan);
    }

    private Lifted project(Project project) {
        Lifted input = inputFor(project);
        Set<Assignment> assignments = new LinkedHashSet<>(project.assignments());
        input.carried().forEach(column -> assignments.add(Assignment.identity(column)));
        return input.over(substitute(new Project(input.plan(), List.copyOf(assignments)), input))
                .orderedBy(input.order());
    }

    private Lifted expand(Lifted input, List<ColumnRef> output, List<List<Expression>> projections) {
        List<ColumnRef> carried = input.carried();
        Map<ColumnRef, ColumnRef> copies = new LinkedHashMap<>();
        carried.forEach(column -> copies.put(column, ids.copy(column)));
        Plan expand = new Expand(
                input.plan(),
                Expressions.concat(output, List.copyOf(copies.values())),
                projections.stream()
                        .map(row -> Expressions.<Expression>concat(row, carried))
                        .toList());
        List<Expression> pending = input.pending().stream()
                .map(conjunct -> conjunct.substitute(copies))
                .toList();
        return new Lifted(substitute(expand, input), pending, input.bound(), List.of());
    }

    private Lifted scalar(Aggregate aggregate) {
        ScalarAggregate groups = group(aggregate);
        OuterQuery.Domain domain = outer.domain();
        return Lifted.bound(groups.joinTo(domain.plan(), domain.columns()), domain.columns());
    }

    private Lifted grouped(Aggregate aggregate, List<Aggregation> aggregations) {
        Partitioned input = correlation.partition(inputFor(aggregate), aggregate.keys());
        rewrites.decorrelated(input.keys());
        return input.rows()
                .over(substitute(
                        new Aggregate(input.rows().plan(), input.keys(), List.copyOf(aggregations)), input.rows()));
    }

    private Lifted window(Window window) {
        Partitioned input = correlation.partition(inputFor(window), window.partitionBy());
        return input.rows()
                .over(substitute(
                        new Window(input.rows().plan(), input.keys(), window.orderBy(), window.calls()), input.rows()));
    }

    private Lifted top(Lifted ordered, List<ColumnRef> partitionBy, long count, long offset) {
        Partitioned input = correlation.partition(ordered, partitionBy);
        Plan rows = input.rows().plan();
        Plan top = input.keys().isEmpty() && ordered.order().isEmpty()
                ? new Limit(rows, count, offset)
                : new TopN(rows, input.keys(), ordered.order(), count, offset);
        return input.rows().over(top).orderedBy(ordered.order());
    }

    private Lifted join(Join join) {
        Lifted left = lift(join.left());
        Lifted right = lift(join.right());
        if (!(join.kind() instanceof JoinKind.Simple simple)) {
            return leftDriven(join.kind(), left, right, join.condition());
        }
        return switch (simple) {
            case INNER -> right.bound() ? inner(right, left, join.condition()) : inner(left, right, join.condition());
            case LEFT, SEMI, ANTI -> leftDriven(simple, left, right, join.condition());
            case RIGHT -> leftDriven(JoinKind.Simple.LEFT, /* left= */ right, /* right= */ left, join.condition());
            case FULL -> full(correlation.bind(left), correlation.bind(right), join.condition());
        };
    }

    private Lifted inner(Lifted first, Lifted second, Expression condition) {
        Plan pairs = new Join(JoinKind.Simple.INNER, first.plan(), second.plan(), Literal.TRUE);
        return correlation.filter(first.over(pairs), Expressions.concat(second.pending(), And.conjuncts(condition)));
    }

    /** Which right rows match depends on the outer row, so each left row must carry the outer values that decide it. */
    private Lifted leftDriven(JoinKind kind, Lifted left, Lifted right, Expression condition) {
        Join join = new Join(
                kind, left.plan(), right.plan(), And.of(Expressions.concat(right.pending(), List.of(condition))));
        Lifted rows = correlation.provide(left, ColumnSet.of(Plans.expressions(join)), isSafe(join));
        return rows.over(substitute(join.withInputs(List.of(rows.plan(), right.plan())), rows));
    }

    private Lifted full(Lifted left, Lifted right, Expression condition) {
        Expression sameOuterRow = And.of(right.pending());
        Plan join = substitute(
                new Join(JoinKind.Simple.FULL, left.plan(), right.plan(), And.of(List.of(sameOuterRow, condition))),
                left);
        Map<ColumnRef, ColumnRef> ofRight = correlation.equivalents(right);
        Map<ColumnRef, ColumnRef> merged = new LinkedHashMap<>();
        List<Assignment> assignments = new ArrayList<>();
        correlation.equivalents(left).forEach((column, ofLeft) -> {
            ColumnRef either = ids.copy(column);
            merged.put(column, either);
            assignments.add(new Assignment(either, new Coalesce(List.of(ofLeft, column.substitute(ofRight)))));
        });
        return Lifted.bound(Project.extend(join, assignments), merged);
    }

    /** Once the inner subquery reads this outer query through its own left input, it is a subquery like any other. */
    private Lifted nested(DependentJoin join) {
        ColumnSet read = properties.free(join.right()).union(ColumnSet.of(Plans.expressions(join)));
        boolean safe = isSafe(join) && !Plans.anyMatch(join.right(), plan -> !isSafe(plan));
        Lifted left = correlation.provide(lift(join.left()), read, safe);
        DependentJoin closed = (DependentJoin) substitute(join, left);
        Plan right = Plans.rename(join.right(), correlation.equivalents(left));
        return left.over(unnester.unnest(closed.kind(), left.plan(), right, closed.condition()));
    }

    private Lifted union(Union union) {
        List<Lifted> branches = union.branches().stream()
                .map(branch -> correlation.bind(lift(branch)))
                .toList();
        Map<ColumnRef, ColumnRef> united = new LinkedHashMap<>();
        correlation.equivalents(branches.getFirst()).keySet().forEach(column -> united.put(column, ids.copy(column)));
        List<List<ColumnRef>> sources = new ArrayList<>();
        for (int i = 0; i < branches.size(); i++) {
            Map<ColumnRef, ColumnRef> ofBranch = correlation.equivalents(branches.get(i));
            sources.add(Expressions.concat(
                    union.sources().get(i),
                    united.keySet().stream().map(ofBranch::get).toList()));
        }
        List<ColumnRef> output = Expressions.concat(union.output(), List.copyOf(united.values()));
        return Lifted.bound(
                new Union(branches.stream().map(Lifted::plan).toList(), output, List.copyOf(sources)), united);
    }

    /** A correlated producer is computed for the whole domain, and each read picks the rows of its outer values. */
    private Lifted share(Share share) {
        if (properties.free(share.producer()).isEmpty()) {
            shares.add(share.id(), unnester.rewrite(share.producer()), share.columns());
            return lift(share.body());
        }
        Lifted producer = correlation.bind(lift(share.producer()));
        Map<ColumnRef, ColumnRef> values = correlation.equivalents(producer);
        shares.add(share.id(), producer.plan(), Expressions.concat(share.columns(), List.copyOf(values.values())));
        return lift(correlateReads(share.body(), share.id(), values.keySet()));
    }

    private Plan correlateReads(Plan plan, int id, Set<ColumnRef> outerColumns) {
        if (!(plan instanceof SharedRead read && read.id() == id)) {
            return plan.mapInputs(input -> correlateReads(input, id, outerColumns));
        }
        Map<ColumnRef, ColumnRef> values = new LinkedHashMap<>();
        outerColumns.forEach(column -> values.put(column, ids.copy(column)));
        Lifted all = Lifted.bound(
                new SharedRead(id, Expressions.concat(read.output(), List.copyOf(values.values()))), values);
        return Filter.of(all.plan(), all.pending());
    }

    /** The operator, reading the equivalents in {@code input} instead of outer columns. */
    private Plan substitute(Plan operator, Lifted input) {
        Map<ColumnRef, ColumnRef> equivalents = correlation.equivalents(input);
        return Plans.mapExpressions(operator, expression -> expression.substitute(equivalents));
    }
}
