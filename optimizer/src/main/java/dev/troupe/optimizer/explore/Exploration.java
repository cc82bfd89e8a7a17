package dev.troupe.optimizer.explore;

import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.optimizer.memo.Choice;
import dev.troupe.optimizer.memo.Group;
import dev.troupe.optimizer.memo.Memo;
import dev.troupe.optimizer.memo.Step;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.Hint;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.PlanProperties;
import dev.troupe.optimizer.switches.Named;
import dev.troupe.optimizer.switches.RewriteRule;
import dev.troupe.optimizer.switches.Rewrites;
import java.util.IdentityHashMap;
import java.util.List;

/** A memo, with what the rules need to know of its groups, and which rule founded which. */
public final class Exploration {
    private final Memo memo;
    private final Rewrites rewrites;
    private final PlanProperties properties = new PlanProperties();
    private final IdentityHashMap<Group, Plan> plans = new IdentityHashMap<>();
    private final IdentityHashMap<Group, Named> founders = new IdentityHashMap<>();

    private final IdentityHashMap<Group, Named> filterable = new IdentityHashMap<>();
    private final List<Hint> hints;

    public Exploration(Memo memo, Rewrites rewrites, List<Hint> hints) {
        this.hints = hints;
        this.memo = memo;
        this.rewrites = rewrites;
    }

    /** Records the rules to which a plan owes a step. */
    public void credit(Choice plan) {
        Named founder = founders.get(plan.group());
        if (founder != null) {
            rewrites.record(founder);
        }
        if (plan.step() instanceof Step.Run(Operator.GroupingSets _)) {
            rewrites.record(new AggregateBeforeExpand());
        }
        Named filtering = filterable.get(plan.group());
        if (filtering != null && plan.rows() < plan.group().rows()) {
            rewrites.record(filtering);
        }
        plan.inputs().forEach(this::credit);
    }

    public Memo memo() {
        return memo;
    }

    public Rewrites rewrites() {
        return rewrites;
    }

    /** Whether an alternative that keeps this share of some rows is worth its planning time. Under noise, all are. */
    boolean isPromising(double share) {
        return share <= 0.5 || memo.switches().costSeed() != 0;
    }

    /** Whether a hint {@code predpush(sources target)} asks for the keys of one group to restrict another. */
    boolean isPushHinted(Group source, Group target) {
        return hints.stream()
                .anyMatch(hint -> hint.name().equals(RewriteRule.PREDPUSH.name())
                        && hint.problem() == null
                        && hint.targets().size() > 1
                        && isOf(target, hint.targets().getLast())
                        && hint.targets().subList(0, hint.targets().size() - 1).stream()
                                .anyMatch(each -> isOf(source, each)));
    }

    private static boolean isOf(Group group, Hint.Target relation) {
        return relation.columns().intersects(ColumnSet.of(group.columns()));
    }

    /** Names the rewrite that it is if a dynamic filter from above thins out this group. */
    void openToFilters(Group group, Named rewrite) {
        filterable.put(group, rewrite);
    }

    void copied(Plan plan, Group group) {
        plans.put(group, plan);
    }

    /** Whether no two rows of the group agree in all its columns. */
    boolean hasDistinctRows(Group group) {
        Plan plan = plans.get(group);
        return plan != null && properties.isUnique(plan, ColumnSet.of(group.columns()));
    }

    /** Puts the groups from this position on down to a rewrite, unless they have a founder. */
    void founded(int first, Named rewrite) {
        for (int i = first; i < memo.groups().size(); i++) {
            founders.putIfAbsent(memo.groups().get(i), rewrite);
        }
    }
}
