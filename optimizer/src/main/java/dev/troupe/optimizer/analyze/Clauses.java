package dev.troupe.optimizer.analyze;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.optimizer.plan.Aggregate;
import dev.troupe.optimizer.plan.Assignment;
import dev.troupe.optimizer.plan.DependentJoin;
import dev.troupe.optimizer.plan.Explode;
import dev.troupe.optimizer.plan.Filter;
import dev.troupe.optimizer.plan.Limit;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Plans;
import dev.troupe.optimizer.plan.Project;
import dev.troupe.optimizer.plan.Sort;
import dev.troupe.optimizer.plan.SortKey;
import dev.troupe.optimizer.plan.Window;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Relation;
import dev.troupe.types.Primitive;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Analyzes WHERE, QUALIFY, ORDER BY and LIMIT, which keep their input's columns. All but the last can name columns that projections
 * below them dropped, and aggregate the input of an aggregation below them; the plan is then widened to pass those up.
 */
final class Clauses {
    private Clauses() {}

    static Analyzed filter(Relation.Filter filter, Analyzed input, Environment environment) {
        Reach reach = Reach.of(input.scope());
        Bound condition = reach.lift(reach.binder("WHERE", environment).condition(filter.condition()));
        PlanBuilder builder = new PlanBuilder(reach.widen(input.plan(), condition.reads()), environment.analysis());
        builder.filter(condition);
        return input.withPlan(builder.build());
    }

    static Analyzed qualify(Relation.Qualify qualify, Analyzed input, Environment environment) {
        Reach reach = Reach.of(input.scope());
        Windows windows = new Windows(environment.analysis());
        Bound condition = reach.lift(
                reach.binder("QUALIFY", environment).allowing(windows).condition(qualify.condition()));
        if (windows.isEmpty() && !Plans.anyMatch(input.plan(), Window.class::isInstance)) {
            throw new TroupeException(
                    ErrorCode.INVALID_QUERY,
                    "QUALIFY needs a window function, in itself or in the select list. Use WHERE or HAVING.",
                    qualify.origin());
        }
        PlanBuilder builder = reach.builder(input.plan(), condition.reads(), windows, environment.analysis());
        builder.filter(condition);
        return input.withPlan(builder.build());
    }

    static Analyzed sort(Relation.Sort sort, Analyzed input, Environment environment) {
        Reach reach = Reach.of(input.scope());
        Windows windows = new Windows(environment.analysis());
        Binder binder = reach.binder("ORDER BY", environment).allowing(windows);
        List<Expr.SortKey> written = expandAll(sort.keys(), reach.scopes());
        List<Bound> values = new ArrayList<>();
        Set<ColumnRef> reads = new HashSet<>();
        for (Expr.SortKey key : written) {
            values.add(
                    key.value() instanceof Expr.Literal(Integer position, var _)
                            ? new Bound(
                                    at(position, input.scope().fields(), "ORDER BY", sort.origin())
                                            .column(),
                                    sort.origin())
                            : reach.lift((reach.isSettledBelow(key.value())
                                            ? reach.below().binder("ORDER BY", environment)
                                            : binder)
                                    .bind(key.value())));
            reads.addAll(values.getLast().reads());
        }
        PlanBuilder builder = reach.builder(input.plan(), reads, windows, environment.analysis());
        Map<ColumnRef, SortKey> keys = new LinkedHashMap<>();
        for (int i = 0; i < written.size(); i++) {
            ColumnRef column = builder.column(values.get(i), "sort_key");
            keys.putIfAbsent(
                    column,
                    new SortKey(
                            column, written.get(i).ascending(), written.get(i).nullsFirst()));
        }
        return keys.isEmpty() ? input : input.withPlan(new Sort(builder.build(), List.copyOf(keys.values())));
    }

    static Analyzed limit(Relation.Limit limit, Analyzed input, Environment environment) {
        Expr count = limit.count();
        Expr offset = limit.offset();
        return input.withPlan(new Limit(
                input.plan(),
                count == null ? Long.MAX_VALUE : rowCount(count, "LIMIT", environment, limit.origin()),
                offset == null ? 0 : rowCount(offset, "OFFSET", environment, limit.origin())));
    }

    /** The item of a select list at a position that counts from 1. */
    static <T> T at(int position, List<T> items, String clause, Origin origin) {
        if (position < 1 || position > items.size()) {
            throw new TroupeException(
                    ErrorCode.INVALID_QUERY,
                    "%s %d is not a position in the select list, which runs from 1 to %d."
                            .formatted(clause, position, items.size()),
                    origin);
        }
        return items.get(position - 1);
    }

    /** Whether it is the word of {@code GROUP BY ALL} or {@code ORDER BY ALL}, and not a column of that name. */
    static boolean isAll(Expr key, Scope scope) {
        return key instanceof Expr.Name name
                && name.parts().size() == 1
                && name.parts().getFirst().equalsIgnoreCase("all")
                && scope.findAll(name.parts()).isEmpty();
    }

    private static List<Expr.SortKey> expandAll(List<Expr.SortKey> keys, List<Scope> scopes) {
        if (keys.size() != 1
                || !scopes.stream().allMatch(scope -> isAll(keys.getFirst().value(), scope))) {
            return keys;
        }
        Expr.SortKey all = keys.getFirst();
        return IntStream.rangeClosed(1, scopes.getFirst().fields().size())
                .mapToObj(position ->
                        new Expr.SortKey(new Expr.Literal(position, Primitive.INT), all.ascending(), all.nullsFirst()))
                .toList();
    }

    private static long rowCount(Expr expression, String clause, Environment environment, Origin origin) {
        Literal count = new Binder(environment, clause, new Scope(List.of())).constant(expression);
        if (count.type().isIntegral() && count.value() instanceof Long rows && rows >= 0) {
            return rows;
        }
        throw new TroupeException(
                ErrorCode.INVALID_PARAMETER_VALUE, clause + " needs a whole number, 0 or more.", origin);
    }

    /** A scope and those below it, down to the input of the first aggregation. */
    private record Reach(List<Scope> scopes, @Nullable Grouping grouping) {
        static Reach of(Scope top) {
            List<Scope> scopes = new ArrayList<>(List.of(top));
            for (Scope.Below below = top.below();
                    below != null;
                    below = below.scope().below()) {
                scopes.add(below.scope());
                if (below.grouping() != null) {
                    return new Reach(scopes, below.grouping());
                }
            }
            return new Reach(scopes, null);
        }

        /** Whether it names several result columns and one of their input, which it then means. */
        boolean isSettledBelow(Expr key) {
            return key instanceof Expr.Name name
                    && scopes.size() > 1
                    && scopes.getFirst().findAll(name.parts()).stream()
                                    .map(Field::column)
                                    .distinct()
                                    .count()
                            > 1
                    && scopes.get(1).findAll(name.parts()).size() == 1;
        }

        Reach below() {
            return new Reach(scopes.subList(1, scopes.size()), grouping);
        }

        Binder binder(String clause, Environment environment) {
            return new Binder(environment, clause, scopes, grouping, null);
        }

        Bound lift(Bound bound) {
            return grouping == null ? bound : grouping.lift(bound);
        }

        /** A builder on the plan that has {@code reads} at hand, with the windows computed. */
        PlanBuilder builder(Plan plan, Set<ColumnRef> reads, Windows windows, Analysis analysis) {
            Set<ColumnRef> wanted = new HashSet<>(reads);
            wanted.addAll(windows.reads(this::lift));
            PlanBuilder builder = new PlanBuilder(widen(plan, wanted), analysis);
            windows.place(builder, this::lift);
            return builder;
        }

        /** The plan, with those of {@code wanted} in its output that are to be had below its projections. */
        Plan widen(Plan plan, Set<ColumnRef> wanted) {
            if (scopes.size() == 1) {
                return plan;
            }
            Set<ColumnRef> missing = new HashSet<>(wanted);
            plan.output().forEach(missing::remove);
            if (missing.isEmpty()) {
                return plan;
            }
            return switch (plan) {
                case Project project -> {
                    Plan input = widen(project.input(), missing);
                    Stream<Assignment> added =
                            input.output().stream().filter(missing::contains).map(Assignment::identity);
                    yield new Project(
                            input,
                            Stream.concat(project.assignments().stream(), added).toList());
                }
                case Filter _, Explode _, Window _, Sort _, Limit _, DependentJoin _ -> {
                    List<Plan> inputs = new ArrayList<>(plan.inputs());
                    inputs.set(0, widen(inputs.getFirst(), missing));
                    yield plan.withInputs(inputs);
                }
                case Aggregate _ when grouping != null -> grouping.plan();
                default -> plan;
            };
        }
    }
}
