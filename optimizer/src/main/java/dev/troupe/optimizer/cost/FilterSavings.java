package dev.troupe.optimizer.cost;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.optimizer.memo.Choice;
import dev.troupe.optimizer.memo.Step;
import java.util.List;

/**
 * Prices a join's probe side again, as it runs under the join's dynamic filters. This is what makes a small build side
 * attractive beyond its size: all that lies between the filtered scans and the join sees fewer rows.
 */
@SuppressWarnings("ReferenceEquality") // A plan that no filter reaches is returned as the very same object.
public final class FilterSavings {
    private final CostModel costs;

    public FilterSavings(CostModel costs) {
        this.costs = costs;
    }

    public Choice filtered(Step.Join join, Choice build, Choice probe) {
        Choice result = probe;
        for (int key = 0; key < join.join().keys().size(); key++) {
            ColumnRef column = FilterPaths.start(join, key);
            double rate = column == null ? 1 : FilterPaths.passRate(join, key, build);
            if (column != null && rate < 1) {
                result = restrict(result, column, rate);
            }
        }
        return result;
    }

    private Choice restrict(Choice plan, ColumnRef column, double rate) {
        boolean reached = plan.step() instanceof Step.Read;
        Choice[] inputs = plan.inputs().toArray(new Choice[0]);
        for (int i = 0; i < inputs.length; i++) {
            ColumnRef below = FilterPaths.into(plan, i, column);
            if (below != null) {
                inputs[i] = restrict(inputs[i], below, rate);
                reached |= inputs[i] != plan.inputs().get(i);
            }
        }
        if (!reached) {
            return plan;
        }
        if (plan.step() instanceof Step.Join join
                && inputs[join.probe()] == plan.inputs().get(join.probe())) {
            inputs[join.probe()] =
                    passOn(join, plan.inputs().get(join.build()), inputs[join.build()], inputs[join.probe()]);
        }
        double rows = Math.max(1, plan.rows() * rate);
        return costs.price(plan.group(), plan.step(), List.of(inputs), plan.distribution(), plan.order(), rows);
    }

    /** Filters chain: a build side that has shrunk from {@code before} to {@code after} filters its probe side better. */
    private Choice passOn(Step.Join join, Choice before, Choice after, Choice probe) {
        ColumnRef best = null;
        double lowest = 1;
        for (int key = 0; key < join.join().keys().size(); key++) {
            ColumnRef column = FilterPaths.start(join, key);
            double rate = FilterPaths.passRate(join, key, after) / FilterPaths.passRate(join, key, before);
            if (column != null && rate < lowest) {
                best = column;
                lowest = rate;
            }
        }
        return best == null ? probe : restrict(probe, best, lowest);
    }
}
