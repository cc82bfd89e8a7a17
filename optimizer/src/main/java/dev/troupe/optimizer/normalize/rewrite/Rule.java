package dev.troupe.optimizer.normalize.rewrite;

import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.switches.Named;

/** A rewrite of one operator and what is just below it. The result may have more columns, and in another order. */
public interface Rule extends Named {
    /** The better plan, or this very object if the rule does not apply. It must not apply to its own result forever. */
    Plan apply(Plan plan, Context context);
}
