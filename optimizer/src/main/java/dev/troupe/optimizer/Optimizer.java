package dev.troupe.optimizer;

import dev.troupe.columnar.expression.Expression;
import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import dev.troupe.optimizer.advise.Advice;
import dev.troupe.optimizer.advise.DistributionAdvisor;
import dev.troupe.optimizer.advise.Workload;
import dev.troupe.optimizer.cost.Wishes;
import dev.troupe.optimizer.explore.Exploration;
import dev.troupe.optimizer.explore.Explorer;
import dev.troupe.optimizer.implement.DriverCalls;
import dev.troupe.optimizer.implement.Layouts;
import dev.troupe.optimizer.implement.Search;
import dev.troupe.optimizer.materialized.MaterializedView;
import dev.troupe.optimizer.materialized.ReadMaterializedView;
import dev.troupe.optimizer.memo.Choice;
import dev.troupe.optimizer.memo.Distribution;
import dev.troupe.optimizer.memo.Group;
import dev.troupe.optimizer.memo.Memo;
import dev.troupe.optimizer.normalize.Normalizer;
import dev.troupe.optimizer.physical.StagedPlan;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.PlanText;
import dev.troupe.optimizer.plan.Query;
import dev.troupe.optimizer.plan.ResultPartitions;
import dev.troupe.optimizer.stage.Stager;
import dev.troupe.optimizer.switches.RewriteRule;
import dev.troupe.optimizer.switches.Rewrites;
import dev.troupe.optimizer.switches.Switches;
import dev.troupe.storage.load.Destination;
import dev.troupe.storage.table.Table;
import dev.troupe.storage.table.TableLayout;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Plans analyzed queries for a cluster of a given size. */
public final class Optimizer {
    private final int nodes;
    private final Settings settings;
    private final Switches switches;
    private final boolean dynamicFilters;

    private final Function<Query, List<MaterializedView>> views;

    public Optimizer(Settings settings, int nodes) {
        this(settings, nodes, _ -> List.of());
    }

    /** {@code views} gives the materialized views that a query may read in place of its tables. */
    public Optimizer(Settings settings, int nodes, Function<Query, List<MaterializedView>> views) {
        this.views = views;
        this.nodes = nodes;
        this.settings = settings;
        this.switches = OptionalRules.switches(settings);
        this.dynamicFilters = switches.optimizes() && settings.get(Setting.DYNAMIC_FILTERS);
    }

    public StagedPlan plan(Query query) {
        return returning(cheapest(query, ResultPartitions::merged));
    }

    /** A plan that puts the query's rows into {@code destination}, and returns each task's report as a row of one binary column. */
    public StagedPlan plan(Query query, Destination destination) {
        Candidate best = cheapest(query, UnaryOperator.identity());
        Choice plan = best.plan();
        if (!plan.isSingle() && destination.layout() instanceof TableLayout.Bucketed layout) {
            List<Expression> keys = layout.columns().stream()
                    .<Expression>map(best.query().output()::get)
                    .toList();
            plan = best.search().best(best.root(), new Distribution.Hashed(keys, layout.count()));
        }
        return stager(best).writing(plan, best.query(), destination).shapedBy(best.rewritesBehind(plan));
    }

    /** A plan, and what {@code EXPLAIN} says before it. */
    public record Explained(StagedPlan plan, String preface) {}

    /** With {@code extended}, the preface has the analyzed and the normalized plan. */
    public Explained explain(Query query, boolean extended) {
        Candidate best = cheapest(query, ResultPartitions::merged);
        return new Explained(
                returning(best),
                extended
                        ? "== Analyzed plan ==\n%s\n== Normalized plan ==\n%s\n== Physical plan ==\n"
                                .formatted(
                                        PlanText.of(query.plan()),
                                        PlanText.of(best.query().plan()))
                        : "");
    }

    /** The layouts under which these queries would move the fewest bytes, and the others that were considered. */
    public List<Advice> advise(List<Query> queries) {
        Workload workload = new Workload(dynamicFilters);
        for (Query query : queries) {
            Candidate best = cheapest(query, UnaryOperator.identity());
            workload.add(best.exploration().memo(), best.root());
        }
        return DistributionAdvisor.advise(workload);
    }

    StagedPlan planNormalized(Query normalized) {
        return returning(search(normalized, new Rewrites(switches)));
    }

    private StagedPlan returning(Candidate best) {
        return stager(best).returning(best.plan(), best.query()).shapedBy(best.rewritesBehind(best.plan()));
    }

    private Stager stager(Candidate best) {
        return new Stager(best.query().ids(), best.search(), dynamicFilters);
    }

    /** {@code finish} adapts a normalized plan to where its rows go. */
    private Candidate cheapest(Query query, UnaryOperator<Plan> finish) {
        List<MaterializedView> usable = switches.allows(ReadMaterializedView.RULE) ? views.apply(query) : List.of();
        Candidate asWritten = cheapestSharing(query, finish);
        if (usable.isEmpty()) {
            return asWritten;
        }
        Optional<Candidate> overViews = ReadMaterializedView.cheapest(
                query,
                usable,
                each -> Normalizer.simplify(each, new Rewrites(switches)),
                each -> cheapestSharing(each, finish),
                Candidate::cost,
                asWritten.cost());
        overViews.ifPresent(best -> best.exploration().rewrites().record(ReadMaterializedView.RULE));
        return overViews.orElse(asWritten);
    }

    private Candidate cheapestSharing(Query query, UnaryOperator<Plan> finish) {
        return Sharing.cheapest(query, switches, written -> {
            Rewrites rewrites = new Rewrites(switches);
            Query normalized = Normalizer.normalize(written, rewrites);
            return search(normalized.withPlan(finish.apply(normalized.plan())), rewrites);
        });
    }

    private Candidate search(Query normalized, Rewrites rewrites) {
        boolean callsDriver = nodes > 1 && DriverCalls.areIn(normalized.plan());
        boolean pushesPart = callsDriver && switches.allows(RewriteRule.PARTIALPUSH);
        if (pushesPart) {
            rewrites.record(RewriteRule.PARTIALPUSH.named());
        }
        int tasks = callsDriver && !pushesPart ? 1 : nodes;
        Memo memo = new Memo(normalized.ids(), tasks, switches);
        Exploration exploration = new Exploration(memo, rewrites, normalized.hints());
        Group root = Explorer.explore(normalized, exploration);
        Layouts layouts = new Layouts(Table::layout, switches.usesReplicas());
        Wishes wishes = new Wishes(normalized.hints(), settings.get(Setting.JOIN_STRATEGY), tasks);
        Search search = new Search(memo, layouts, wishes, dynamicFilters);
        return new Candidate(normalized, exploration, root, pushesPart ? search.heedingDriverCalls() : search);
    }
}
