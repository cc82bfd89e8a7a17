package dev.troupe.optimizer.normalize.pushdown;

import static dev.troupe.optimizer.plan.JoinKind.Simple.ANTI;
import static dev.troupe.optimizer.plan.JoinKind.Simple.FULL;
import static dev.troupe.optimizer.plan.JoinKind.Simple.INNER;
import static dev.troupe.optimizer.plan.JoinKind.Simple.LEFT;
import static dev.troupe.optimizer.plan.JoinKind.Simple.RIGHT;
import static dev.troupe.optimizer.plan.JoinKind.Simple.SEMI;

import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.expression.Not;
import dev.troupe.columnar.expression.Tentative;
import dev.troupe.optimizer.normalize.rewrite.Expressions;
import dev.troupe.optimizer.plan.Assignment;
import dev.troupe.optimizer.plan.Filter;
import dev.troupe.optimizer.plan.Join;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.optimizer.plan.Nulls;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.PlanProperties;
import dev.troupe.optimizer.plan.Plans;
import dev.troupe.optimizer.plan.Project;
import dev.troupe.optimizer.switches.Rewrites;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Pushes conjuncts through joins, after giving each join the simplest kind that those conjuncts allow. */
final class JoinPushdown {
    private final Pushdown walk;
    private final PlanProperties properties;
    private final KnownPredicates known;
    private final Rewrites rewrites;

    JoinPushdown(Pushdown walk, PlanProperties properties, Rewrites rewrites) {
        this.rewrites = rewrites;
        this.walk = walk;
        this.properties = properties;
        this.known = new KnownPredicates(properties);
    }

    Plan push(Join original, List<Expression> above, ColumnSet rejected) {
        Join join = withoutUselessPadding(original, above, rejected);
        if (join.kind() instanceof JoinKind.Mark mark) {
            Optional<Plan> filtering = asFilteringJoin(join, mark, above);
            if (filtering.isPresent() && rewrites.admit(PushDownPredicates.MARK_TO_SEMI)) {
                return walk.push(filtering.get(), List.of(), rejected);
            }
        }
        if (join.kind() == INNER) {
            return inner(join, Expressions.concat(And.conjuncts(join.condition()), above), rejected);
        }
        if (join.kind() == FULL) {
            return Filter.of(
                    join.mapInputs(input -> walk.push(input, List.of(), ColumnSet.EMPTY)), withoutTentative(above));
        }
        return leftDriven(join, above, rejected);
    }

    /** An outer join need not pad a side with NULLs that are rejected above. A right join is turned around. */
    private Join withoutUselessPadding(Join join, List<Expression> above, ColumnSet rejected) {
        JoinKind kind = join.kind();
        if (kind != LEFT && kind != RIGHT && kind != FULL) {
            return join;
        }
        boolean padsRight = kind != RIGHT && !rejectsPadding(join.right(), above, rejected);
        boolean padsLeft = kind != LEFT && !rejectsPadding(join.left(), above, rejected);
        if (padsLeft && !padsRight) {
            return new Join(LEFT, /* left= */ join.right(), /* right= */ join.left(), join.condition());
        }
        return join.withKind(padsLeft ? FULL : padsRight ? LEFT : INNER);
    }

    private boolean rejectsPadding(Plan side, List<Expression> above, ColumnSet rejected) {
        ColumnSet columns = properties.output(side);
        return (rejected.intersects(columns)
                        || above.stream().anyMatch(conjunct -> Nulls.rejects(conjunct, columns::contains)))
                && rewrites.admit(PushDownPredicates.OUTER_TO_INNER);
    }

    private List<Expression> inferred(List<Expression> conjuncts) {
        return !conjuncts.isEmpty() && rewrites.admit(PushDownPredicates.INFER) ? conjuncts : List.of();
    }

    /** A mark that must be true is a semi join. One that must be false is an anti join, unless it can be NULL. */
    private Optional<Plan> asFilteringJoin(Join join, JoinKind.Mark mark, List<Expression> above) {
        boolean semi = above.contains(mark.column());
        Expression demand = semi ? mark.column() : new Not(mark.column());
        if (!semi && !(above.contains(demand) && mark.test().equals(Literal.TRUE))) {
            return Optional.empty();
        }
        Split split = Split.where(above, conjunct -> !conjunct.columns().contains(mark.column()));
        Plan filtered = new Join(
                semi ? SEMI : ANTI,
                Filter.of(join.left(), split.moved()),
                join.right(),
                And.of(List.of(join.condition(), mark.test())));
        Plan marked =
                Project.extend(filtered, List.of(new Assignment(mark.column(), semi ? Literal.TRUE : Literal.FALSE)));
        return Optional.of(Filter.of(
                marked,
                split.kept().stream()
                        .filter(conjunct -> !conjunct.equals(demand))
                        .toList()));
    }

    private Plan inner(Join join, List<Expression> conjuncts, ColumnSet rejected) {
        List<Expression> toLeft = new ArrayList<>();
        List<Expression> toRight = new ArrayList<>();
        List<Expression> kept = new ArrayList<>();
        for (Expression conjunct : conjuncts) {
            boolean left = avoids(conjunct, join.right());
            if (Expressions.isSafe(conjunct) && (left || avoids(conjunct, join.left()))) {
                (left ? toLeft : toRight).add(conjunct);
            } else if (!(conjunct instanceof Tentative)) {
                kept.add(conjunct);
            }
        }
        Inference inference = new Inference(conjuncts, join, known, properties);
        toLeft.addAll(inferred(inference.about(join.left(), toLeft, kept)));
        toRight.addAll(inferred(inference.about(join.right(), toRight, kept)));
        ColumnSet useless = rejected.union(Nulls.rejectedBy(kept));
        Split condition = Split.where(kept, _ -> true);
        Plan joined = new Join(
                INNER,
                walk.push(join.left(), toLeft, useless),
                walk.push(join.right(), toRight, useless),
                And.of(condition.moved()));
        return Filter.of(joined, condition.kept());
    }

    /** The joins that return left rows, and look at the right side only for matches. */
    private Plan leftDriven(Join join, List<Expression> above, ColumnSet rejected) {
        boolean semi = join.kind() == SEMI;
        boolean removesRows = !join.kind().keepsEveryLeftRow();
        ColumnSet added = properties.output(join).minus(properties.output(join.left()));
        Split outside = Split.where(
                above, conjunct -> !conjunct.columns().intersects(added) && !(removesRows && conjunct.canFail()));

        List<Expression> toLeft = new ArrayList<>(outside.moved());
        List<Expression> toRight = new ArrayList<>();
        List<Expression> condition = new ArrayList<>();
        for (Expression conjunct : And.conjuncts(join.condition())) {
            if (Expressions.isSafe(conjunct) && avoids(conjunct, join.left())) {
                toRight.add(conjunct);
            } else if (semi && Expressions.isSafe(conjunct) && avoids(conjunct, join.right())) {
                toLeft.add(conjunct);
            } else {
                condition.add(conjunct);
            }
        }
        // What holds of a matching pair restricts the right side always, and the left side only where a match is
        // needed.
        Inference ofPairs = new Inference(
                Expressions.concat(outside.moved(), And.conjuncts(join.condition())), join, known, properties);
        toRight.addAll(inferred(ofPairs.about(join.right(), toRight, condition)));
        if (semi) {
            toLeft.addAll(inferred(ofPairs.about(join.left(), toLeft, condition)));
        }
        toLeft.addAll(inferred(Weakening.about(join.left(), outside.kept(), properties)));

        ColumnSet unmatchable = Nulls.rejectedBy(condition);
        ColumnSet useless = rejected.union(Nulls.rejectedBy(outside.kept()));
        Plan left = walk.push(join.left(), toLeft, semi ? useless.union(unmatchable) : useless);
        Plan right = walk.push(join.right(), toRight, unmatchable);
        return Filter.of(
                Plans.reuse(join, new Join(join.kind(), left, right, And.of(condition))),
                withoutTentative(outside.kept()));
    }

    private boolean avoids(Expression conjunct, Plan side) {
        return !conjunct.columns().intersects(properties.output(side));
    }

    /** An early copy that gets no lower than a join is not worth evaluating twice. */
    private static List<Expression> withoutTentative(List<Expression> conjuncts) {
        return conjuncts.stream()
                .filter(conjunct -> !(conjunct instanceof Tentative))
                .toList();
    }
}
