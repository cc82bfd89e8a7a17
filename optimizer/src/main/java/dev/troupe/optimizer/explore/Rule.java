package dev.troupe.optimizer.explore;

import dev.troupe.optimizer.memo.Alternative;
import dev.troupe.optimizer.memo.Group;
import dev.troupe.optimizer.memo.Memo;

/** A rewrite that pays only sometimes. It offers an alternative, and the cost decides. */
interface Rule {
    /**
     * Adds to {@code group} what follows from one of its alternatives. It may found groups for the inputs of those, and
     * every rule gets to see all that it adds.
     */
    void apply(Alternative alternative, Group group, Memo memo);
}
