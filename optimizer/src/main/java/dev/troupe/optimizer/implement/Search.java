package dev.troupe.optimizer.implement;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.optimizer.cost.CostModel;
import dev.troupe.optimizer.cost.Wishes;
import dev.troupe.optimizer.memo.Alternative;
import dev.troupe.optimizer.memo.Choice;
import dev.troupe.optimizer.memo.Distribution;
import dev.troupe.optimizer.memo.Group;
import dev.troupe.optimizer.memo.Logical;
import dev.troupe.optimizer.memo.Memo;
import dev.troupe.optimizer.memo.Step;
import dev.troupe.optimizer.physical.Deal;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.Arrangement;
import dev.troupe.optimizer.plan.SortKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The top-down search of Cascades. An operator requires properties of its inputs; an input meets them by itself or
 * through an enforcer, which is an exchange for a distribution and a sort for an order. The winner for each group and
 * requirement is found once, and alternatives are abandoned as soon as they cost more than the best so far.
 */
public final class Search {
    private final int nodes;
    private final CostModel costs;
    private final Layouts layouts;
    private final Wishes wishes;
    private final Scans scans;
    private final JoinStrategies joins;
    private final Requirements requirements;
    private @Nullable DriverCalls driverCalls;
    private final @Nullable Choice[] cheapest;
    private final IdentityHashMap<Group, Map<Distribution, Choice>> winners = new IdentityHashMap<>();

    public Search(Memo memo, Layouts layouts, Wishes wishes, boolean dynamicFilters) {
        this.nodes = memo.nodes();
        this.layouts = layouts;
        this.wishes = wishes;
        this.costs = new CostModel(memo.nodes(), wishes, memo.switches().costSeed());
        this.scans = new Scans(layouts, costs, memo.nodes());
        this.joins = new JoinStrategies(this, costs, layouts, memo.nodes(), dynamicFilters, !wishes.isEmpty());
        this.requirements = new Requirements(this, costs);
        this.cheapest = new Choice[memo.groups().size()];
    }

    /** Has the search look out for {@link DriverCalls}, which few queries have. */
    public Search heedingDriverCalls() {
        driverCalls = new DriverCalls(this, costs, requirements);
        return this;
    }

    /** The cheapest plan for a group, however its rows are distributed. */
    public Choice best(Group group) {
        Choice plan = cheapest[group.id()];
        if (plan == null) {
            plan = hold(new Contest(group, Distribution.Simple.ANY));
            cheapest[group.id()] = plan;
        }
        return plan;
    }

    /** How many tasks the top of a chosen plan has. */
    public int tasks(Choice plan) {
        return plan.isSingle() ? 1 : nodes;
    }

    /** What sharing the rows of a plan adds to its cost. */
    public double costOfKeeping(Choice producer) {
        return costs.keep(producer);
    }

    /**
     * Whether a dynamic filter that is made of so many {@code keys} is worth sending across an exchange, if it removes so
     * many rows of a scan. Who gives hints doubts the estimates, and gets every filter.
     */
    public boolean paysToSend(double keys, double removed, Choice scan) {
        return !wishes.isEmpty() || costs.paysToSend(keys, removed, scan.group());
    }

    /** How the splits of a chosen scan are dealt to tasks. */
    public Deal deal(Logical.Read read, Choice scan) {
        return scans.deal(read.scan(), scan.distribution());
    }

    /** Why a chosen join moves the rows that it does. */
    public Optional<String> rationale(Step.Join step, Choice join) {
        return new Rationale(layouts, wishes).of(step, join.inputs());
    }

    /** The hints that the chosen plan does not follow, each with the reason. */
    public List<String> ignoredHints(Choice plan) {
        return wishes.ignoredBy(plan);
    }

    /** The cheapest plan for a group that has its rows where they are required. */
    public Choice best(Group group, Distribution required) {
        Choice free = best(group);
        if (free.distribution().equals(required) || required.isSatisfiedBy(free.distribution(), group)) {
            return free;
        }
        Map<Distribution, Choice> known = winners.computeIfAbsent(group, _ -> new HashMap<>());
        Choice plan = known.get(required);
        if (plan == null) {
            Contest contest = new Contest(group, required);
            Distribution target = required instanceof Distribution.Grouped(List<Expression> keys)
                    ? new Distribution.Hashed(keys)
                    : required;
            contest.offer(moved(group, target));
            plan = required == Distribution.Simple.REPLICATED && !layouts.isReplicated(group)
                    ? contest.winner()
                    : hold(contest);
            known.put(required, plan);
        }
        return plan;
    }

    /**
     * The cheapest plan that has a group's rows in such partitions. Rows are evened out by the hash of all their columns
     * and not in turn, so that a task which runs again deals each row as it did before.
     */
    private Choice arranged(Group group, Arrangement arrangement) {
        if (nodes == 1 || arrangement.most() < nodes) {
            return best(group, Distribution.Simple.SINGLE);
        }
        if (!arrangement.keys().isEmpty()) {
            return best(group, new Distribution.Hashed(List.copyOf(arrangement.keys())));
        }
        return arrangement.rebalances() && !group.columns().isEmpty()
                ? moved(group, new Distribution.Hashed(List.copyOf(group.columns())))
                : best(group);
    }

    /** The plan, with the rows of each task in an order. */
    private Choice sorted(Choice plan, List<SortKey> order) {
        if (plan.order().size() >= order.size()
                && plan.order().subList(0, order.size()).equals(order)) {
            return plan;
        }
        Step sort = new Step.Run(new Operator.Sort(order));
        return costs.price(plan.group(), sort, List.of(plan), plan.distribution(), order, plan.rows());
    }

    /** The cheapest plan for a group, and then an exchange. */
    Choice moved(Group group, Distribution target) {
        return costs.price(group, new Step.Exchange(), List.of(best(group)), target);
    }

    private Choice hold(Contest contest) {
        Group group = contest.group();
        for (Alternative alternative : group.alternatives()) {
            Choice onDriver = driverCalls == null ? null : driverCalls.plan(alternative, group);
            if (onDriver != null) {
                contest.offer(onDriver);
                continue;
            }
            switch (alternative.operator()) {
                case Logical.Join join -> joins.offer(join, alternative.inputs(), contest);
                case Logical.Read read -> scans.offer(read, contest);
                case Logical.Reuse reuse -> contest.offer(reuse(reuse, group));
                case Logical.Order(List<SortKey> keys, Arrangement arrangement) ->
                    contest.offer(sorted(arranged(alternative.input(), arrangement), keys)
                            .as(group));
                case Logical.Whole(Operator operator) ->
                    requirements.offerWhole(operator, alternative.inputs(), contest);
                case Logical.Partial(Operator operator) ->
                    contest.offer(requirements.over(best(alternative.input()), operator, group));
            }
        }
        return contest.winner();
    }

    /** Shared rows stay where they were made. Making them is not priced, since every plan does it once. */
    private Choice reuse(Logical.Reuse reuse, Group group) {
        Choice producer = best(reuse.producer());
        Distribution distribution = producer.distribution();
        if (distribution instanceof Distribution.Hashed(List<Expression> keys, int buckets)) {
            List<Expression> renamed = new ArrayList<>();
            for (Expression key : keys) {
                ColumnRef source =
                        key instanceof ColumnRef column ? reuse.producer().find(column, reuse.producer()) : null;
                if (source != null) {
                    renamed.add(reuse.columns().get(reuse.sources().indexOf(source)));
                }
            }
            distribution = renamed.size() == keys.size()
                    ? new Distribution.Hashed(renamed, buckets)
                    : Distribution.Simple.SPREAD;
        }
        return costs.price(group, new Step.Reuse(reuse, producer), List.of(), distribution);
    }
}
