package dev.troupe.optimizer.normalize.share;

import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Cast;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.InList;
import dev.troupe.columnar.expression.IsNull;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.expression.Not;
import dev.troupe.columnar.expression.UserCall;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.optimizer.normalize.rewrite.Context;
import dev.troupe.optimizer.normalize.rewrite.Expressions;
import dev.troupe.optimizer.normalize.rewrite.Pass;
import dev.troupe.optimizer.plan.Assignment;
import dev.troupe.optimizer.plan.Filter;
import dev.troupe.optimizer.plan.Ids;
import dev.troupe.optimizer.plan.Join;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Project;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Computes a costly value once if a filter tests it and the projection above needs it too, as happens when a predicate on a
 * computed column is pushed down. Each value is computed just before its test, so no more rows pay for it than did.
 * Below a join a predicate stays whole, because samples of its table tell how much it removes.
 * <pre>Project([n := f(s)], Filter(f(s) > 0, a))  →  Project([n := v], Filter(v > 0, Project([v := f(s)], a)))</pre>
 */
public final class ComputeTestedValuesOnce implements Pass {
    @Override
    public Plan apply(Plan root, Context context) {
        Plan plan = root instanceof Join ? root : root.mapInputs(input -> apply(input, context));
        return plan instanceof Project project
                        && project.input() instanceof Filter filter
                        && filter.predicate().isDeterministic()
                ? rewrite(project, filter, context.ids())
                : plan;
    }

    private static Plan rewrite(Project project, Filter filter, Ids ids) {
        Predicate<Expression> projected =
                value -> project.assignments().stream().anyMatch(each -> contains(each.value(), value::equals));
        List<Expression> first = new ArrayList<>();
        List<Expression> later = new ArrayList<>();
        for (Expression conjunct : And.conjuncts(filter.predicate())) {
            boolean waits = tested(conjunct, projected).isPresent() || (conjunct.canFail() && !later.isEmpty());
            (waits ? later : first).add(conjunct);
        }
        if (later.isEmpty()) {
            return project;
        }
        Plan plan = Filter.of(filter.input(), first);
        Map<Expression, ColumnRef> computed = new HashMap<>();
        for (Expression conjunct : later) {
            Expression value = tested(conjunct, projected).orElse(null);
            if (value != null && !computed.containsKey(value)) {
                Assignment added = new Assignment(ids.column("tested", value.type()), reuse(value, computed));
                plan = new Project(
                        plan,
                        Expressions.concat(
                                plan.output().stream().map(Assignment::identity).toList(), List.of(added)));
                computed.put(value, added.column());
            }
            plan = new Filter(plan, reuse(conjunct, computed));
        }
        return new Project(
                plan,
                project.assignments().stream()
                        .map(each -> new Assignment(each.column(), reuse(each.value(), computed)))
                        .toList());
    }

    /** The largest costly part of a conjunct that is projected, among those that it computes for every row. */
    private static Optional<Expression> tested(Expression part, Predicate<Expression> projected) {
        if (!contains(part, ComputeTestedValuesOnce::isCostly)) {
            return Optional.empty();
        } else if (projected.test(part)) {
            return Optional.of(part);
        }
        List<Expression> operands = part.children().stream()
                .filter(child -> !(child instanceof Literal literal) || literal.isNull())
                .toList();
        boolean unguarded = part instanceof Not
                || part instanceof IsNull
                || part instanceof InList
                || part instanceof Comparison
                || part instanceof Cast;
        return unguarded && operands.size() == 1 ? tested(operands.getFirst(), projected) : Optional.empty();
    }

    /** Whether it runs a user's code or works through text. Arithmetic costs no more than another operator would. */
    private static boolean isCostly(Expression expression) {
        return expression instanceof UserCall
                || ((expression instanceof Call || expression instanceof Cast)
                        && expression.children().stream()
                                .anyMatch(child -> !(child instanceof Literal) && Lane.of(child.type()) == Lane.BYTES));
    }

    private static boolean contains(Expression expression, Predicate<Expression> wanted) {
        return wanted.test(expression) || expression.children().stream().anyMatch(child -> contains(child, wanted));
    }

    private static Expression reuse(Expression expression, Map<Expression, ColumnRef> computed) {
        ColumnRef column = computed.get(expression);
        return column != null ? column : expression.mapChildren(child -> reuse(child, computed));
    }
}
