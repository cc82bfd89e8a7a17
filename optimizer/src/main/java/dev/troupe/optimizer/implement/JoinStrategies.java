package dev.troupe.optimizer.implement;

import dev.troupe.columnar.expression.Expression;
import dev.troupe.optimizer.cost.CostModel;
import dev.troupe.optimizer.cost.FilterSavings;
import dev.troupe.optimizer.memo.Choice;
import dev.troupe.optimizer.memo.Distribution;
import dev.troupe.optimizer.memo.Equivalences;
import dev.troupe.optimizer.memo.Group;
import dev.troupe.optimizer.memo.Logical;
import dev.troupe.optimizer.memo.Step;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.JoinKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ways to bring the matching rows of a join into one task, each with either side as the build side. */
final class JoinStrategies {
    /** Both sides are hashed on their halves of {@code keys}, as {@link Distribution.Hashed} says. */
    private record Route(List<Operator.JoinKey> keys, int buckets) {
        Distribution of(boolean left) {
            List<Expression> side = new ArrayList<>(keys.size());
            for (Operator.JoinKey key : keys) {
                side.add(Equivalences.unwidened(left ? key.left() : key.right()));
            }
            return new Distribution.Hashed(side, buckets);
        }
    }

    /** A join with its sides in their roles. */
    private record Roles(Logical.Join join, boolean buildLeft, Group build, Group probe) {
        Step.Join step(Operator.Strategy strategy) {
            return new Step.Join(join, buildLeft, strategy);
        }
    }

    private final Search search;
    private final CostModel costs;
    private final Layouts layouts;
    private final int nodes;
    private final @Nullable FilterSavings savings;

    /** Whether to offer plans that never win on cost, since they may have been asked for. */
    private final boolean obliging;

    JoinStrategies(
            Search search, CostModel costs, Layouts layouts, int nodes, boolean dynamicFilters, boolean obliging) {
        this.search = search;
        this.costs = costs;
        this.layouts = layouts;
        this.nodes = nodes;
        this.savings = dynamicFilters ? new FilterSavings(costs) : null;
        this.obliging = obliging;
    }

    void offer(Logical.Join join, List<Group> inputs, Contest contest) {
        Group left = inputs.get(0);
        Group right = inputs.get(1);
        Roles buildLeft = new Roles(join, true, left, right);
        Roles buildRight = new Roles(join, false, right, left);
        if (join.buildsRight()) {
            offer(buildRight, contest);
            return;
        }
        // The smaller side is the likelier build side, and a good plan found early bounds the others.
        boolean leftFirst = left.rows() < right.rows();
        offer(leftFirst ? buildLeft : buildRight, contest);
        offer(leftFirst ? buildRight : buildLeft, contest);
    }

    private void offer(Roles roles, Contest contest) {
        if (contest.required() == Distribution.Simple.REPLICATED) {
            offerIn(Distribution.Simple.REPLICATED, roles, Operator.Strategy.REPLICATED, contest);
            return;
        }
        // Dynamic filters may save most of the probe side's cost, so only the build side bounds the join's.
        Choice build = search.best(roles.build());
        if (!contest.isOpenTo(build.cost() + (build.isSingle() && nodes > 1 ? 0 : costs.build(build)))) {
            return;
        }
        Choice probe = search.best(roles.probe());
        boolean distributable =
                !roles.join().keys().isEmpty() || mayBroadcast(roles.join().kind(), false);
        if ((build.isSingle() || probe.isSingle() || !distributable) && contest.accepts(Distribution.Simple.SINGLE)) {
            offerIn(Distribution.Simple.SINGLE, roles, Operator.Strategy.LOCAL, contest);
        }
        if (nodes > 1 && contest.required() != Distribution.Simple.SINGLE) {
            for (Route route : routes(roles, contest)) {
                offerHashed(roles, route, contest);
            }
            if (mayBroadcast(roles.join().kind(), roles.buildLeft()) && (obliging || !probe.isSingle())) {
                offerBroadcast(roles, contest);
            }
        }
    }

    private void offerIn(Distribution both, Roles roles, Operator.Strategy strategy, Contest contest) {
        offer(roles.step(strategy), search.best(roles.build(), both), search.best(roles.probe(), both), contest);
    }

    /** A side may be in every task only if no task has to decide alone what becomes of one of its rows. */
    private static boolean mayBroadcast(JoinKind kind, boolean left) {
        return left ? kind == JoinKind.Simple.INNER : kind != JoinKind.Simple.FULL;
    }

    private void offerBroadcast(Roles roles, Contest contest) {
        Distribution required = contest.requiredOf(roles.probe());
        if (required == null) {
            return;
        }
        Choice everywhere = search.best(roles.build(), Distribution.Simple.REPLICATED);
        if (contest.isOpenTo(everywhere.cost() + costs.build(everywhere))) {
            Choice spread = search.best(
                    roles.probe(), required == Distribution.Simple.ANY ? Distribution.Simple.SPREAD : required);
            if (!spread.isSingle()) {
                offer(
                        roles.step(everywhere.isInPlace() ? Operator.Strategy.REPLICATED : Operator.Strategy.BROADCAST),
                        everywhere,
                        spread,
                        contest);
            }
        }
    }

    /** Colocate, bucket shuffle and shuffle are one plan. They differ in how many sides need an exchange to fit it. */
    private void offerHashed(Roles roles, Route route, Contest contest) {
        Choice build = search.best(roles.build(), route.of(roles.buildLeft()));
        if (!contest.isOpenTo(build.cost() + costs.build(build))) {
            return;
        }
        Choice probe = search.best(roles.probe(), route.of(!roles.buildLeft()));
        if (build.isInPlace() && probe.isInPlace()) {
            offer(roles.step(Operator.Strategy.COLOCATE), build, probe, contest);
            if (obliging) {
                offer(
                        roles.step(Operator.Strategy.BUCKET_SHUFFLE),
                        search.moved(roles.build(), route.of(roles.buildLeft())),
                        probe,
                        contest);
            }
        } else {
            boolean oneStays = build.isInPlace() || probe.isInPlace();
            offer(
                    roles.step(oneStays ? Operator.Strategy.BUCKET_SHUFFLE : Operator.Strategy.SHUFFLE),
                    build,
                    probe,
                    contest);
        }
    }

    /**
     * Any of the keys, in any order, bring matches together, and so does any count of buckets. Worth trying are those
     * that save an exchange: the ones that the result must have, or that an input has or could have.
     */
    private List<Route> routes(Roles roles, Contest contest) {
        Logical.Join join = roles.join();
        List<Route> routes = new ArrayList<>();
        if (contest.required() instanceof Distribution.Hashed wanted) {
            addRoute(join, wanted, true, contest.group(), routes);
            return routes;
        }
        addRoutes(join, roles.probe(), !roles.buildLeft(), routes);
        addRoutes(join, roles.build(), roles.buildLeft(), routes);
        List<Operator.JoinKey> keys = contest.required() instanceof Distribution.Grouped(List<Expression> wanted)
                ? matching(join, wanted, true, contest.group())
                : join.keys();
        Route shuffle = new Route(keys, Distribution.Hashed.NO_BUCKETS);
        if (!keys.isEmpty() && !routes.contains(shuffle)) {
            routes.add(shuffle);
        }
        return routes;
    }

    private void addRoutes(Logical.Join join, Group side, boolean left, List<Route> routes) {
        for (Layouts.Bucketing bucketing : layouts.beneath(side)) {
            bucketing.distribution().ifPresent(stored -> addRoute(join, stored, left, side, routes));
        }
        if (search.best(side).distribution() instanceof Distribution.Hashed actual) {
            addRoute(join, actual, left, side, routes);
        }
    }

    /** A distribution is of use only if every one of its keys is a key of the join. */
    private static void addRoute(
            Logical.Join join, Distribution.Hashed hashed, boolean left, Group group, List<Route> routes) {
        Route route = new Route(matching(join, hashed.keys(), left, group), hashed.buckets());
        if (!route.keys().isEmpty() && route.keys().size() == hashed.keys().size() && !routes.contains(route)) {
            routes.add(route);
        }
    }

    /** For each of {@code wanted} that has one, the key whose one side equals it in the rows of {@code group}. */
    static List<Operator.JoinKey> matching(Logical.Join join, List<Expression> wanted, boolean left, Group group) {
        List<Operator.JoinKey> found = new ArrayList<>();
        for (Expression value : wanted) {
            for (Operator.JoinKey key : join.keys()) {
                if (group.equivalences().areEqual(value, left ? key.left() : key.right())) {
                    found.add(key);
                    break;
                }
            }
        }
        return found;
    }

    private void offer(Step.Join step, Choice build, Choice probe, Contest contest) {
        Distribution delivered = switch (step.strategy()) {
            case LOCAL, REPLICATED, BROADCAST -> probe.distribution();
            // Padded rows are not where their NULL keys hash to, so only a side that is never padded stays hashed.
            case COLOCATE, BUCKET_SHUFFLE, SHUFFLE ->
                step.join().kind() == JoinKind.Simple.FULL
                        ? Distribution.Simple.SPREAD
                        : (step.buildLeft() ? build : probe).distribution();
        };
        if (contest.accepts(delivered)) {
            Choice filtered = savings == null ? probe : savings.filtered(step, build, probe);
            List<Choice> inputs = step.buildLeft() ? List.of(build, filtered) : List.of(filtered, build);
            contest.offer(costs.price(contest.group(), step, inputs, delivered));
        }
    }
}
