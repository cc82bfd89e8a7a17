package dev.troupe.optimizer.materialized;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.optimizer.plan.Aggregate;
import dev.troupe.optimizer.plan.Assignment;
import dev.troupe.optimizer.plan.DependentJoin;
import dev.troupe.optimizer.plan.Ids;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Plans;
import dev.troupe.optimizer.plan.Project;
import dev.troupe.optimizer.plan.Query;
import dev.troupe.optimizer.switches.Named;
import dev.troupe.storage.table.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;

/**
 * Replaces joins, and aggregations over them, with the stored rows of a view wherever that is cheaper.
 * <pre>Aggregate(by a: sum(x), Filter(b = 1, t))  →  Aggregate(by a: sum(s), Filter(b = 1, v))
 *     where v is Aggregate(by a, b: s := sum(x), t)</pre>
 */
public final class ReadMaterializedView {
    public static final Named RULE = new Named.Step("ReadMaterializedView");

    private final Shape shape;
    private final Table stored;
    private final Ids ids;

    private ReadMaterializedView(Shape shape, Table stored, Ids ids) {
        this.shape = shape;
        this.stored = stored;
        this.ids = ids;
    }

    /**
     * The plan of the cheapest form of an analyzed query that reads views, if one costs less than {@code limit}.
     *
     * @param simplify prunes columns and brings expressions to their normal form, and moves no operator
     */
    @SuppressWarnings("ReferenceEquality")
    public static <P> Optional<P> cheapest(
            Query query,
            List<MaterializedView> views,
            UnaryOperator<Query> simplify,
            Function<Query, P> planner,
            ToDoubleFunction<P> cost,
            double limit) {
        Query current = simplify.apply(query);
        Map<Table, Shape> unused = new LinkedHashMap<>();
        views.forEach(
                view -> Shape.of(simplify.apply(view.asStored())).ifPresent(shape -> unused.put(view.stored(), shape)));
        P winner = null;
        double least = limit;
        // Each round adds the view that gains most.
        while (true) {
            Query before = current;
            Table used = null;
            for (Map.Entry<Table, Shape> view : unused.entrySet()) {
                Plan plan = new ReadMaterializedView(view.getValue(), view.getKey(), query.ids())
                        .rewrite(before.plan(), ColumnSet.of(before.output()));
                if (plan == before.plan()) {
                    continue;
                }
                P planned = planner.apply(before.withPlan(plan));
                double price = cost.applyAsDouble(planned);
                if (price < least) {
                    least = price;
                    winner = planned;
                    current = before.withPlan(plan);
                    used = view.getKey();
                }
            }
            if (used == null) {
                return Optional.ofNullable(winner);
            }
            unused.remove(used);
        }
    }

    private Plan rewrite(Plan plan, ColumnSet needed) {
        Optional<Plan> replacement = shape.keys() == null ? rows(plan, needed) : groups(plan);
        return replacement.orElseGet(() -> descend(plan, needed));
    }

    /** Goes on at the leaves of a block, since a part of it has no conjunct that the whole lacks. */
    private Plan descend(Plan plan, ColumnSet needed) {
        ColumnSet own = needed.union(ColumnSet.of(Plans.expressions(plan)));
        ColumnSet below = plan instanceof DependentJoin join
                ? own.union(
                        ColumnSet.of(allRead(join.right()).select(join.left().output())))
                : own;
        return plan.mapInputs(
                input -> Block.absorbs(plan) && Block.absorbs(input) ? descend(input, below) : rewrite(input, below));
    }

    private Optional<Plan> rows(Plan plan, ColumnSet needed) {
        List<ColumnRef> output = needed.select(plan.output());
        return first(
                plan,
                match -> match.rows()
                        .flatMap(rows -> match.expressAll(output.stream()
                                        .map(match.block()::expand)
                                        .toList())
                                .map(values -> new Project(rows, Assignment.zip(output, values)))));
    }

    private Optional<Plan> groups(Plan plan) {
        return plan instanceof Aggregate aggregate && Plans.isDeterministic(plan)
                ? first(aggregate.input(), match -> RollUp.of(aggregate, match, ids))
                : Optional.empty();
    }

    private Optional<Plan> first(Plan root, Function<Match, Optional<Plan>> attempt) {
        return Block.of(root).stream()
                .flatMap(block -> Match.all(block, shape, stored, ids))
                .flatMap(match -> attempt.apply(match).stream())
                .findFirst();
    }

    private static ColumnSet allRead(Plan plan) {
        return plan.inputs().stream()
                .map(ReadMaterializedView::allRead)
                .reduce(ColumnSet.of(Plans.expressions(plan)), ColumnSet::union);
    }
}
