package dev.troupe.optimizer.normalize.rewrite;

import dev.troupe.optimizer.plan.Plan;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Applies rules from the leaves up, until none applies anywhere. It serves one query, and skips what it has seen. */
public final class RuleSet {
    private final List<Rule> rules;
    private final Context context;
    private final Set<Plan> finished = Collections.newSetFromMap(new IdentityHashMap<>());

    public RuleSet(List<Rule> rules, Context context) {
        this.rules = rules.stream().filter(context.rewrites()::allows).toList();
        this.context = context;
    }

    public Plan apply(Plan plan) {
        Plan current = plan;
        while (!finished.contains(current)) {
            current = step(current.mapInputs(this::apply));
        }
        return current;
    }

    private Plan step(Plan plan) {
        for (Rule rule : rules) {
            Plan rewritten = rule.apply(plan, context);
            if (context.applied(rule, plan, rewritten)) {
                return rewritten;
            }
        }
        finished.add(plan);
        return plan;
    }
}
