package dev.troupe.optimizer;

import dev.troupe.columnar.expression.Expression;
import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import dev.troupe.optimizer.advise.Advice;
import dev.troupe.optimizer.advise.DistributionAdvisor;
import dev.troupe.optimizer.advise.Workload;
import dev.troupe.optimizer.cost.Wishes;
import dev.troupe.optimizer.explore.Explorer;
import dev.troupe.optimizer.implement.Layouts;
import dev.troupe.optimizer.implement.Search;
import dev.troupe.optimizer.memo.Choice;
import dev.troupe.optimizer.memo.Distribution;
import dev.troupe.optimizer.memo.Group;
import dev.troupe.optimizer.memo.Memo;
import dev.troupe.optimizer.normalize.Normalizer;
import dev.troupe.optimizer.physical.StagedPlan;
import dev.troupe.optimizer.plan.PlanText;
import dev.troupe.optimizer.plan.Query;
import dev.troupe.optimizer.plan.ResultPartitions;
import dev.troupe.optimizer.stage.Stager;
import dev.troupe.storage.load.Destination;
import dev.troupe.storage.table.Table;
import dev.troupe.storage.table.TableLayout;
import java.util.List;

/** Plans analyzed queries for a cluster of a given size. */
public final class Optimizer {
    private final int nodes;
    private final Settings settings;
    private final boolean dynamicFilters;

    public Optimizer(Settings settings, int nodes) {
        this.nodes = nodes;
        this.settings = settings;
        this.dynamicFilters = settings.get(Setting.DYNAMIC_FILTERS);
    }

    public StagedPlan plan(Query query) {
        return planNormalized(Normalizer.normalize(query));
    }

    /** A plan that puts the query's rows into {@code destination}, and returns each task's report as a row of one binary column. */
    public StagedPlan plan(Query query, Destination destination) {
        Query normalized = Normalizer.normalize(query);
        Memo memo = new Memo(normalized.ids(), nodes);
        Group root = Explorer.explore(normalized, memo);
        Search search = search(normalized, memo);
        Choice plan = search.best(root);
        if (!plan.isSingle() && destination.layout() instanceof TableLayout.Bucketed layout) {
            List<Expression> keys = layout.columns().stream()
                    .<Expression>map(normalized.output()::get)
                    .toList();
            plan = search.best(root, new Distribution.Hashed(keys, layout.count()));
        }
        return new Stager(normalized.ids(), search, dynamicFilters).writing(plan, normalized, destination);
    }

    /** A plan, and what {@code EXPLAIN} says before it. */
    public record Explained(StagedPlan plan, String preface) {}

    /** With {@code extended}, the preface has the analyzed and the normalized plan. */
    public Explained explain(Query query, boolean extended) {
        Query normalized = Normalizer.normalize(query);
        return new Explained(
                planNormalized(normalized),
                extended
                        ? "== Analyzed plan ==\n%s\n== Normalized plan ==\n%s\n== Physical plan ==\n"
                                .formatted(PlanText.of(query.plan()), PlanText.of(normalized.plan()))
                        : "");
    }

    /** The layouts under which these queries would move the fewest bytes, and the others that were considered. */
    public List<Advice> advise(List<Query> queries) {
        Workload workload = new Workload(dynamicFilters);
        for (Query query : queries) {
            Query normalized = Normalizer.normalize(query);
            Memo memo = new Memo(normalized.ids(), nodes);
            workload.add(memo, Explorer.explore(normalized, memo));
        }
        return DistributionAdvisor.advise(workload);
    }

    StagedPlan planNormalized(Query normalized) {
        Memo memo = new Memo(normalized.ids(), nodes);
        Group root = Explorer.explore(normalized.withPlan(ResultPartitions.merged(normalized.plan())), memo);
        Search search = search(normalized, memo);
        return new Stager(normalized.ids(), search, dynamicFilters).returning(search.best(root), normalized);
    }

    private Search search(Query query, Memo memo) {
        Layouts layouts = new Layouts(Table::layout, memo.switches().usesReplicas());
        return new Search(
                memo, layouts, new Wishes(query.hints(), settings.get(Setting.JOIN_STRATEGY), nodes), dynamicFilters);
    }
}
