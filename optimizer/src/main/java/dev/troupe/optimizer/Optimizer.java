package dev.troupe.optimizer;

import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import dev.troupe.optimizer.explain.StageText;
import dev.troupe.optimizer.explore.Explorer;
import dev.troupe.optimizer.implement.Search;
import dev.troupe.optimizer.memo.Choice;
import dev.troupe.optimizer.memo.Group;
import dev.troupe.optimizer.memo.Memo;
import dev.troupe.optimizer.normalize.Normalizer;
import dev.troupe.optimizer.physical.StagedPlan;
import dev.troupe.optimizer.plan.PlanText;
import dev.troupe.optimizer.plan.Query;
import dev.troupe.optimizer.stage.Stager;
import dev.troupe.storage.load.Destination;

/** Plans analyzed queries for a cluster of a given size. */
public final class Optimizer {
    private final int nodes;
    private final boolean dynamicFilters;

    public Optimizer(Settings settings, int nodes) {
        this.nodes = nodes;
        this.dynamicFilters = settings.get(Setting.DYNAMIC_FILTERS);
    }

    public StagedPlan plan(Query query) {
        return planNormalized(Normalizer.normalize(query));
    }

    /** A plan that puts the query's rows into {@code destination}, and returns each task's report as a row of one binary column. */
    public StagedPlan plan(Query query, Destination destination) {
        Query normalized = Normalizer.normalize(query);
        return new Stager(normalized.ids(), dynamicFilters).writing(choose(normalized), normalized, destination);
    }

    /** The text of {@code EXPLAIN}. With {@code extended}, the analyzed and the normalized plan come first. */
    public String explain(Query query, boolean extended) {
        Query normalized = Normalizer.normalize(query);
        String stages = StageText.of(planNormalized(normalized));
        return extended
                ? "== Analyzed plan ==\n%s\n== Normalized plan ==\n%s\n== Physical plan ==\n%s"
                        .formatted(PlanText.of(query.plan()), PlanText.of(normalized.plan()), stages)
                : stages;
    }

    StagedPlan planNormalized(Query normalized) {
        return new Stager(normalized.ids(), dynamicFilters).returning(choose(normalized), normalized);
    }

    private Choice choose(Query normalized) {
        Memo memo = new Memo(normalized.ids(), nodes);
        Group root = Explorer.explore(normalized, memo);
        return new Search(memo, dynamicFilters).best(root);
    }
}
