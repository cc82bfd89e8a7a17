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
    private final Search search;
    private final CostModel costs;
    private final int nodes;
    private final @Nullable FilterSavings savings;

    JoinStrategies(Search search, CostModel costs, int nodes, boolean dynamicFilters) {
        this.search = search;
        this.costs = costs;
        this.nodes = nodes;
        this.savings = dynamicFilters ? new FilterSavings(costs) : null;
    }

    void offer(Logical.Join join, List<Group> inputs, Contest contest) {
        Group left = inputs.get(0);
        Group right = inputs.get(1);
        // The smaller side is the likelier build side, and a good plan found early bounds the others.
        boolean leftFirst = left.rows() < right.rows();
        offer(join, left, right, leftFirst, contest);
        offer(join, left, right, !leftFirst, contest);
    }

    private void offer(Logical.Join join, Group left, Group right, boolean buildLeft, Contest contest) {
        // Dynamic filters may save most of the probe side's cost, so only the build side bounds the join's.
        Choice build = search.best(buildLeft ? left : right);
        if (!contest.isOpenTo(build.cost() + (build.isSingle() && nodes > 1 ? 0 : costs.build(build)))) {
            return;
        }
        Choice probe = search.best(buildLeft ? right : left);
        boolean distributable = !join.keys().isEmpty() || mayBroadcast(join.kind(), false);
        if ((build.isSingle() || probe.isSingle() || !distributable) && contest.accepts(Distribution.Simple.SINGLE)) {
            offer(
                    new Step.Join(join, buildLeft, Operator.Strategy.LOCAL),
                    search.best(build.group(), Distribution.Simple.SINGLE),
                    search.best(probe.group(), Distribution.Simple.SINGLE),
                    contest);
        }
        if (nodes > 1 && contest.required() != Distribution.Simple.SINGLE) {
            if (mayBroadcast(join.kind(), buildLeft) && !probe.isSingle()) {
                offerBroadcast(
                        new Step.Join(join, buildLeft, Operator.Strategy.BROADCAST),
                        build.group(),
                        probe.group(),
                        contest);
            }
            for (List<Operator.JoinKey> keys : shuffleKeys(join, left, right, contest)) {
                offerShuffle(
                        new Step.Join(join, buildLeft, Operator.Strategy.SHUFFLE),
                        keys,
                        build.group(),
                        probe.group(),
                        contest);
            }
        }
    }

    /** A side may be copied to every task only if no task has to decide alone what becomes of one of its rows. */
    private static boolean mayBroadcast(JoinKind kind, boolean left) {
        return left ? kind == JoinKind.Simple.INNER : kind != JoinKind.Simple.FULL;
    }

    private void offerBroadcast(Step.Join step, Group build, Group probe, Contest contest) {
        Distribution required = contest.requiredOf(probe);
        if (required == null) {
            return;
        }
        Choice replicated = search.best(build, Distribution.Simple.REPLICATED);
        if (contest.isOpenTo(replicated.cost() + costs.build(replicated))) {
            Choice spread = search.best(probe, required);
            if (!spread.isSingle()) {
                offer(step, replicated, spread, contest);
            }
        }
    }

    private void offerShuffle(Step.Join step, List<Operator.JoinKey> keys, Group build, Group probe, Contest contest) {
        Choice hashed = search.best(build, hashed(keys, step.buildLeft()));
        if (contest.isOpenTo(hashed.cost() + costs.build(hashed))) {
            offer(step, hashed, search.best(probe, hashed(keys, !step.buildLeft())), contest);
        }
    }

    private static Distribution hashed(List<Operator.JoinKey> keys, boolean left) {
        List<Expression> side = new ArrayList<>(keys.size());
        for (Operator.JoinKey key : keys) {
            side.add(Equivalences.unwidened(left ? key.left() : key.right()));
        }
        return new Distribution.Hashed(side);
    }

    /** Any of the keys, in any order, bring matches together. Those that an input is hashed on, or the result must be, save an exchange. */
    private List<List<Operator.JoinKey>> shuffleKeys(Logical.Join join, Group left, Group right, Contest contest) {
        List<List<Operator.JoinKey>> choices = new ArrayList<>();
        switch (contest.required()) {
            case Distribution.Hashed(List<Expression> wanted) ->
                choices.add(matching(join, wanted, true, contest.group()));
            case Distribution.Grouped(List<Expression> wanted) ->
                choices.add(matching(join, wanted, true, contest.group()));
            case Distribution.Simple _ -> {
                choices.add(join.keys());
                if (join.keys().size() > 1
                        && search.best(left).distribution() instanceof Distribution.Hashed(List<Expression> actual)) {
                    choices.add(matching(join, actual, true, left));
                }
                if (join.keys().size() > 1
                        && search.best(right).distribution() instanceof Distribution.Hashed(List<Expression> actual)) {
                    choices.add(matching(join, actual, false, right));
                }
            }
        }
        choices.removeIf(List::isEmpty);
        return choices;
    }

    /** For each of {@code wanted} that has one, the key whose one side equals it in the rows of {@code group}. */
    private static List<Operator.JoinKey> matching(
            Logical.Join join, List<Expression> wanted, boolean left, Group group) {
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
            case LOCAL, BROADCAST -> probe.distribution();
            // Padded rows are not where their NULL keys hash to, so only a side that is never padded stays hashed.
            case SHUFFLE ->
                step.join().kind() == JoinKind.Simple.FULL
                        ? Distribution.Simple.SPREAD
                        : (step.buildLeft() ? build : probe).distribution();
        };
        Choice filtered = savings == null ? probe : savings.filtered(step, build, probe);
        List<Choice> inputs = step.buildLeft() ? List.of(build, filtered) : List.of(filtered, build);
        contest.offer(costs.price(contest.group(), step, inputs, delivered));
    }
}
