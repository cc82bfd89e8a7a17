package dev.troupe.optimizer;

import dev.troupe.optimizer.explore.Exploration;
import dev.troupe.optimizer.implement.Search;
import dev.troupe.optimizer.memo.Choice;
import dev.troupe.optimizer.memo.Group;
import dev.troupe.optimizer.memo.Logical;
import dev.troupe.optimizer.memo.Step;
import dev.troupe.optimizer.plan.Query;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One way to write a query, normalized, explored and searched.
 *
 * @param root the group of its result
 */
record Candidate(Query query, Exploration exploration, Group root, Search search) {

    /** The cheapest plan, however its rows are distributed. */
    Choice plan() {
        return search.best(root);
    }

    /** What that costs together with the shared results that it reads. */
    double cost() {
        double cost = plan().cost();
        for (Choice producer : producers(plan())) {
            cost += producer.cost() + search.costOfKeeping(producer);
        }
        return cost;
    }

    /** The names of the rewrites that shaped {@code plan}. */
    List<String> rewritesBehind(Choice plan) {
        exploration.credit(plan);
        producers(plan).forEach(exploration::credit);
        return exploration.rewrites().applied();
    }

    private static Collection<Choice> producers(Choice plan) {
        Map<Integer, Choice> producers = new LinkedHashMap<>();
        addProducers(plan, producers);
        return producers.values();
    }

    private static void addProducers(Choice plan, Map<Integer, Choice> producers) {
        if (plan.step() instanceof Step.Reuse(Logical.Reuse reuse, Choice producer)
                && producers.putIfAbsent(reuse.share(), producer) == null) {
            addProducers(producer, producers);
        }
        plan.inputs().forEach(input -> addProducers(input, producers));
    }
}
