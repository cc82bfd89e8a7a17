package dev.troupe.optimizer.normalize.pushdown;

import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.IsNull;
import dev.troupe.columnar.expression.Not;
import dev.troupe.optimizer.normalize.rewrite.Expressions;
import dev.troupe.optimizer.plan.Aggregate;
import dev.troupe.optimizer.plan.Assignment;
import dev.troupe.optimizer.plan.DependentJoin;
import dev.troupe.optimizer.plan.Expand;
import dev.troupe.optimizer.plan.Explode;
import dev.troupe.optimizer.plan.Filter;
import dev.troupe.optimizer.plan.Join;
import dev.troupe.optimizer.plan.Limit;
import dev.troupe.optimizer.plan.MapPartitions;
import dev.troupe.optimizer.plan.Nulls;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.PlanProperties;
import dev.troupe.optimizer.plan.Plans;
import dev.troupe.optimizer.plan.Project;
import dev.troupe.optimizer.plan.Rows;
import dev.troupe.optimizer.plan.Scan;
import dev.troupe.optimizer.plan.Share;
import dev.troupe.optimizer.plan.SharedRead;
import dev.troupe.optimizer.plan.Sort;
import dev.troupe.optimizer.plan.TopN;
import dev.troupe.optimizer.plan.Union;
import dev.troupe.optimizer.plan.Window;
import dev.troupe.optimizer.switches.Rewrites;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The walk of {@link PushDownPredicates}, for every operator but joins. */
final class Pushdown {
    private final PlanProperties properties;
    private final JoinPushdown joins;

    Pushdown(PlanProperties properties, Rewrites rewrites) {
        this.properties = properties;
        this.joins = new JoinPushdown(this, properties, rewrites);
    }

    /**
     * The rows of {@code plan} for which all {@code conjuncts} are true.
     *
     * @param rejected columns in which a NULL makes a row useless further up, so that such rows may be left out
     */
    Plan push(Plan plan, List<Expression> conjuncts, ColumnSet rejected) {
        Plan pushed = switch (plan) {
            case Scan _, Rows _, SharedRead _, MapPartitions _, Limit _ -> stop(plan, conjuncts);
            case Filter filter -> filter(filter, conjuncts, rejected);
            case Project project -> project(project, conjuncts, rejected);
            case Expand expand -> expand(expand, conjuncts);
            case Explode explode -> explode(explode, conjuncts);
            case Aggregate aggregate -> byKeys(aggregate, aggregate.keys(), conjuncts, rejected, _ -> true);
            case TopN top -> byKeys(top, top.partitionBy(), conjuncts, rejected, Expressions::isSafe);
            case Window window ->
                byKeys(
                        window,
                        window.partitionBy(),
                        conjuncts,
                        rejected,
                        conjunct -> readsNoFloatingPoint(conjunct, window));
            case Sort sort -> through(sort, Split.where(conjuncts, _ -> true), rejected);
            case Union union -> union(union, conjuncts, rejected);
            case Share share ->
                share.withInputs(List.of(push(share.producer()), push(share.body(), conjuncts, rejected)));
            case Join join -> joins.push(join, conjuncts, rejected);
            case DependentJoin join -> dependentJoin(join, conjuncts, rejected);
        };
        return Plans.reuse(plan, pushed);
    }

    private Plan push(Plan plan) {
        return push(plan, List.of(), ColumnSet.EMPTY);
    }

    private Plan stop(Plan plan, List<Expression> conjuncts) {
        return Filter.of(plan.mapInputs(this::push), conjuncts);
    }

    /** Passes the moved conjuncts to the first input, and leaves the others above. */
    private Plan through(Plan plan, Split split, ColumnSet rejected) {
        List<Plan> inputs = new ArrayList<>();
        for (Plan input : plan.inputs()) {
            inputs.add(inputs.isEmpty() ? push(input, split.moved(), rejected) : push(input));
        }
        return Filter.of(Plans.reuse(plan, plan.withInputs(inputs)), split.kept());
    }

    private Plan filter(Filter filter, List<Expression> above, ColumnSet rejected) {
        List<Expression> own = And.conjuncts(filter.predicate());
        if (filter.predicate().isDeterministic()) {
            return push(filter.input(), Expressions.concat(own, above), rejected);
        }
        Split split = Split.where(own, _ -> true);
        return Filter.of(Filter.of(push(filter.input(), split.moved(), ColumnSet.EMPTY), split.kept()), above);
    }

    private Plan project(Project project, List<Expression> conjuncts, ColumnSet rejected) {
        if (!Plans.isDeterministic(project)) {
            return stop(project, conjuncts);
        }
        Map<ColumnRef, Expression> definitions = project.definitions();
        Split split = Split.of(conjuncts, conjunct -> Expressions.inline(conjunct, definitions));
        ColumnSet useless = rejected.union(Nulls.rejectedBy(split.kept()));
        List<Expression> required = project.assignments().stream()
                .filter(assignment -> useless.contains(assignment.column()))
                .<Expression>map(assignment -> new Not(new IsNull(assignment.value())))
                .toList();
        return through(project, split, Nulls.rejectedBy(required));
    }

    private Plan expand(Expand expand, List<Expression> conjuncts) {
        Map<ColumnRef, Expression> invariant = new HashMap<>();
        for (int i = 0; i < expand.output().size(); i++) {
            int position = i;
            Expression first = expand.projections().getFirst().get(i);
            if (Expressions.isTrivial(first)
                    && expand.projections().stream()
                            .allMatch(row -> row.get(position).equals(first))) {
                invariant.put(expand.output().get(i), first);
            }
        }
        ColumnSet passed = Plans.isDeterministic(expand) ? ColumnSet.of(invariant.keySet()) : ColumnSet.EMPTY;
        Split split = Split.of(
                conjuncts,
                conjunct -> Optional.of(conjunct).filter(readsOnly(passed)).map(moved -> moved.substitute(invariant)));
        return through(expand, split, ColumnSet.EMPTY);
    }

    /** A row with no elements is dropped here, so a conjunct that can fail must not get to see it. */
    private Plan explode(Explode explode, List<Expression> conjuncts) {
        Predicate<Expression> moves = conjunct -> Plans.isDeterministic(explode)
                && !conjunct.columns().contains(explode.element())
                && (explode.outer() || !conjunct.canFail());
        return through(explode, Split.where(conjuncts, moves), ColumnSet.EMPTY);
    }

    /** A conjunct on the keys alone removes whole groups. Without keys there is a group even for no rows. */
    private Plan byKeys(
            Plan plan,
            List<ColumnRef> keys,
            List<Expression> conjuncts,
            ColumnSet rejected,
            Predicate<Expression> allowed) {
        if (keys.isEmpty() || !Plans.isDeterministic(plan)) {
            return stop(plan, conjuncts);
        }
        ColumnSet keySet = ColumnSet.of(keys);
        return through(plan, Split.where(conjuncts, readsOnly(keySet).and(allowed)), rejected.intersect(keySet));
    }

    /** A conjunct that reads an outer query stays above, where unnesting finds it once rather than in each branch. */
    private Plan union(Union union, List<Expression> conjuncts, ColumnSet rejected) {
        Split split = Split.where(conjuncts, readsOnly(properties.output(union)));
        List<Plan> branches = new ArrayList<>();
        for (int i = 0; i < union.branches().size(); i++) {
            Map<ColumnRef, Expression> sources = new Project(
                            union,
                            Assignment.zip(union.output(), union.sources().get(i)))
                    .definitions();
            branches.add(push(
                    union.branches().get(i),
                    split.moved().stream()
                            .map(conjunct -> conjunct.substitute(sources))
                            .toList(),
                    ColumnSet.of(rejected.select(union.output()).stream()
                            .map(column -> column.substitute(sources))
                            .toList())));
        }
        return Filter.of(Plans.reuse(union, union.withInputs(List.copyOf(branches))), split.kept());
    }

    private Plan dependentJoin(DependentJoin join, List<Expression> conjuncts, ColumnSet rejected) {
        ColumnSet added = properties.output(join).minus(properties.output(join.left()));
        boolean removesRows = !join.kind().keepsEveryLeftRow();
        Split split = Split.where(
                conjuncts, conjunct -> !conjunct.columns().intersects(added) && !(removesRows && conjunct.canFail()));
        return through(join, split, rejected);
    }

    /** Zeros of both signs are in one partition, and a conjunct might keep only one of them. */
    private static boolean readsNoFloatingPoint(Expression conjunct, Window window) {
        return conjunct.columns().select(window.partitionBy()).stream()
                .noneMatch(key -> key.type().isFloatingPoint());
    }

    private static Predicate<Expression> readsOnly(ColumnSet columns) {
        return conjunct -> columns.containsAll(conjunct.columns());
    }
}
