package dev.troupe.optimizer.normalize.unnest;

import static dev.troupe.optimizer.plan.JoinKind.Simple.INNER;

import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.Case;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.optimizer.normalize.rewrite.Context;
import dev.troupe.optimizer.normalize.rewrite.Expressions;
import dev.troupe.optimizer.plan.Aggregate;
import dev.troupe.optimizer.plan.Assignment;
import dev.troupe.optimizer.plan.DependentJoin;
import dev.troupe.optimizer.plan.Join;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.optimizer.plan.Limit;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Plans;
import dev.troupe.optimizer.plan.Project;
import dev.troupe.optimizer.plan.Rows;
import dev.troupe.optimizer.plan.Share;
import dev.troupe.optimizer.plan.Shares;
import dev.troupe.optimizer.plan.TopN;
import dev.troupe.types.Primitive;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Removes the dependent joins of plans that read no outer query. What stands at the top of a subquery and can as well
 * be computed after the join is moved there; the rest is left to the {@link Decorrelator}.
 */
final class Unnester {
    private final Context context;
    private final Shares shares;

    Unnester(Context context, Shares shares) {
        this.context = context;
        this.shares = shares;
    }

    Plan rewrite(Plan plan) {
        return switch (plan) {
            case DependentJoin join -> unnest(join.kind(), rewrite(join.left()), join.right(), join.condition());
            case Share share -> {
                shares.add(share.id(), rewrite(share.producer()), share.columns());
                yield rewrite(share.body());
            }
            default -> plan.mapInputs(this::rewrite);
        };
    }

    /** The dependent join of a left input that is unnested already. The result may have further columns. */
    Plan unnest(JoinKind kind, Plan left, Plan right, Expression condition) {
        if (context.properties().free(right).isEmpty()) {
            return new Join(kind, left, rewrite(right), condition);
        }
        Optional<Plan> peeled = condition.equals(Literal.TRUE) ? peel(kind, left, right) : Optional.empty();
        return peeled.orElseGet(() -> {
            OuterQuery outer = outerQuery(left, right);
            Lifted lifted = new Decorrelator(this, outer, shares, context).lift(right);
            return new Join(
                    kind,
                    outer.rows(),
                    lifted.plan(),
                    And.of(Expressions.concat(lifted.pending(), List.of(condition))));
        });
    }

    private Optional<Plan> peel(JoinKind kind, Plan left, Plan right) {
        if (kind == INNER) {
            return peelLateral(left, right);
        }
        if (kind.keepsEveryLeftRow() && context.properties().cardinality(right).isExactlyOne()) {
            Plan joined = unnest(INNER, left, right, Literal.TRUE);
            return Optional.of(
                    kind instanceof JoinKind.Mark(ColumnRef column, Expression test)
                            ? Project.extend(joined, List.of(new Assignment(column, test)))
                            : joined);
        }
        if (kind instanceof JoinKind.Mark mark) {
            return peelTest(mark, left, right);
        }
        if (kind.keepsEveryLeftRow() && right instanceof Project project && needsOuterRow(project)) {
            return Optional.of(projectMatches(kind, left, project));
        }
        return Optional.empty();
    }

    private Optional<Plan> peelLateral(Plan left, Plan right) {
        return switch (right) {
            case Project project ->
                Optional.of(Project.extend(unnest(INNER, left, project.input(), Literal.TRUE), project.assignments()));
            case Rows rows
            when rows.rows().size() == 1 ->
                Optional.of(Project.extend(
                        left, Assignment.zip(rows.output(), rows.rows().getFirst())));
            case Aggregate aggregate
            when aggregate.keys().isEmpty() -> {
                OuterQuery outer = outerQuery(left, right);
                ScalarAggregate groups = new Decorrelator(this, outer, shares, context).group(aggregate);
                yield Optional.of(groups.joinTo(outer.rows(), Map.of()));
            }
            default -> Optional.empty();
        };
    }

    private Optional<Plan> peelTest(JoinKind.Mark mark, Plan left, Plan right) {
        if (right instanceof Project project && Plans.isDeterministic(project)) {
            return Expressions.inline(mark.test(), project.definitions())
                    .map(test -> unnest(new JoinKind.Mark(mark.column(), test), left, project.input(), Literal.TRUE));
        }
        boolean keepsAnyRow = switch (right) {
            case Limit limit -> limit.count() > 0 && limit.offset() == 0;
            case TopN top -> top.count() > 0 && top.offset() == 0;
            default -> false;
        };
        return keepsAnyRow && mark.test().equals(Literal.TRUE)
                ? Optional.of(unnest(mark, left, right.inputs().getFirst(), Literal.TRUE))
                : Optional.empty();
    }

    private boolean needsOuterRow(Project project) {
        return Plans.canFail(project)
                || !context.properties().output(project.input()).containsAll(ColumnSet.of(Plans.expressions(project)));
    }

    /** Computes a projection above the outer join, for the rows that found a match. */
    private Plan projectMatches(JoinKind kind, Plan left, Project project) {
        ColumnRef matched = context.ids().column("matched", Primitive.BOOLEAN);
        Plan marked = Project.extend(project.input(), List.of(new Assignment(matched, Literal.TRUE)));
        List<Assignment> guarded = project.assignments().stream()
                .filter(assignment -> !assignment.isIdentity())
                .map(each -> new Assignment(
                        each.column(),
                        new Case(
                                List.of(new Case.When(matched, each.value())),
                                Literal.nullOf(each.column().type()))))
                .toList();
        return Project.extend(unnest(kind, left, marked, Literal.TRUE), guarded);
    }

    private OuterQuery outerQuery(Plan left, Plan right) {
        return new OuterQuery(left, context.properties().free(right), shares, context.ids());
    }
}
