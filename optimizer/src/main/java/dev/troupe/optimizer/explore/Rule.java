package dev.troupe.optimizer.explore;

import dev.troupe.optimizer.memo.Alternative;
import dev.troupe.optimizer.memo.Group;
import dev.troupe.optimizer.switches.Named;

/** A rewrite that pays only sometimes. It offers an alternative, and the cost decides. */
interface Rule extends Named {
    /** Adds to {@code group} what follows from one of its alternatives, over at least one group that it founds. */
    void apply(Alternative alternative, Group group, Exploration exploration);
}
