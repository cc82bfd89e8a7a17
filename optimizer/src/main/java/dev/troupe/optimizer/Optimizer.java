package dev.troupe.optimizer;

import dev.troupe.config.Settings;
import dev.troupe.optimizer.physical.StagedPlan;
import dev.troupe.optimizer.plan.Query;
import dev.troupe.storage.load.Destination;

/** Plans analyzed queries for a cluster of a given size. */
public final class Optimizer {
    public Optimizer(Settings settings, int nodes) {}

    public StagedPlan plan(Query query) {
        throw new UnsupportedOperationException();
    }

    /** A plan that puts the query's rows into {@code destination}, and returns each task's report as a row of one binary column. */
    public StagedPlan plan(Query query, Destination destination) {
        throw new UnsupportedOperationException();
    }

    /** The text of {@code EXPLAIN}. With {@code extended}, the analyzed and the normalized plan come first. */
    public String explain(Query query, boolean extended) {
        throw new UnsupportedOperationException();
    }
}
