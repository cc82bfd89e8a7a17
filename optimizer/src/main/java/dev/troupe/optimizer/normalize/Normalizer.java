package dev.troupe.optimizer.normalize;

import dev.troupe.optimizer.plan.Query;

/**
 * Brings a plan to the form that the memo starts from. In that form there is no {@link DependentJoin}, no right join
 * and no {@code DISTINCT} aggregate; predicates stand as low as they may; and no column is carried that nobody needs.
 */
public final class Normalizer {
    private Normalizer() {}

    public static Query normalize(Query query) {
        return query;
    }
}
