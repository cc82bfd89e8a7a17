package dev.troupe.optimizer.normalize.rewrite;

import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.switches.Named;

/** A rewrite of a whole plan in one walk. */
public interface Pass extends Named {
    /** The better plan, or this very object if there is nothing to do. */
    Plan apply(Plan root, Context context);
}
