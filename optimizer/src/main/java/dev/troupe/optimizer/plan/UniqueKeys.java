package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.storage.table.Constraint;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Derives sets of columns in which no two rows of an operator agree, NULL being equal to NULL. */
final class UniqueKeys {
    private UniqueKeys() {}

    static List<ColumnSet> of(Plan plan, PlanProperties known) {
        if (known.cardinality(plan).most() <= 1) {
            return List.of(ColumnSet.EMPTY);
        }
        return switch (plan) {
            case Scan _ -> declared(plan, known.notNull(plan));
            case Filter(Scan _, Expression _) -> declared(plan, known.notNull(plan));
            case Rows _, SharedRead _, Expand _, Explode _, MapPartitions _, Union _, DependentJoin _ -> List.of();
            case Aggregate aggregate -> List.of(ColumnSet.of(aggregate.keys()));
            case TopN top when top.count() == 1 -> List.of(ColumnSet.of(top.partitionBy()));
            case Filter _, Sort _, TopN _, Limit _, Share _ ->
                known.keys(plan.inputs().getLast());
            case Window window -> known.keys(window.input());
            case Project project ->
                known.keys(project.input()).stream()
                        .flatMap(key -> passedOn(key, project).stream())
                        .toList();
            case Join join -> join(join, known);
        };
    }

    /** The constraints of a scan, perhaps a filtered one. A unique column may still hold NULL many times. */
    private static List<ColumnSet> declared(Plan plan, ColumnSet notNull) {
        if (!((plan instanceof Filter filter ? filter.input() : plan) instanceof Scan scan)) {
            return List.of();
        }
        return scan.table().constraints().stream()
                .filter(constraint -> constraint instanceof Constraint.Unique
                        && scan.ordinals().containsAll(constraint.columns()))
                .map(unique -> ColumnSet.of(unique.columns().stream()
                        .map(ordinal -> scan.output().get(scan.ordinals().indexOf(ordinal)))
                        .toList()))
                .filter(notNull::containsAll)
                .toList();
    }

    /** Whether {@code condition} pairs a row from elsewhere with at most one row of {@code side}. */
    static boolean matchesAtMostOne(Plan side, Expression condition, PlanProperties known) {
        List<ColumnSet> keys = new ArrayList<>(known.keys(side));
        if (!declared(side, known.output(side)).isEmpty()) {
            keys.addAll(declared(side, known.notNull(side).union(Nulls.rejectedBy(And.conjuncts(condition)))));
        }
        if (keys.isEmpty()) {
            return false;
        }
        ColumnSet own = known.output(side);
        List<Expression> pinned = new ArrayList<>();
        for (Expression conjunct : And.conjuncts(condition)) {
            if (conjunct instanceof Comparison comparison && isEquality(comparison) && comparison.isDeterministic()) {
                for (Comparison each : List.of(comparison, comparison.flipped())) {
                    Expression operand = ExactCasts.strip(each.left());
                    if (operand instanceof ColumnRef && !each.right().columns().intersects(own)) {
                        pinned.add(operand);
                    }
                }
            }
        }
        return keys.stream().anyMatch(ColumnSet.of(pinned)::containsAll);
    }

    static boolean isEquality(Comparison comparison) {
        return comparison.operator() == Comparison.Operator.EQUAL
                || comparison.operator() == Comparison.Operator.NOT_DISTINCT;
    }

    private static Optional<ColumnSet> passedOn(ColumnSet key, Project project) {
        List<Assignment> copies = project.assignments().stream()
                .filter(assignment -> assignment.value() instanceof ColumnRef source && key.contains(source))
                .toList();
        return ColumnSet.of(copies.stream().map(Assignment::value).toList()).equals(key)
                ? Optional.of(
                        ColumnSet.of(copies.stream().map(Assignment::column).toList()))
                : Optional.empty();
    }

    private static List<ColumnSet> join(Join join, PlanProperties known) {
        if (join.kind() == JoinKind.Simple.RIGHT || join.kind() == JoinKind.Simple.FULL) {
            return List.of();
        }
        boolean inner = join.kind() == JoinKind.Simple.INNER;
        boolean repeatsLeftRows = (inner || join.kind() == JoinKind.Simple.LEFT)
                && !matchesAtMostOne(join.right(), join.condition(), known);
        List<ColumnSet> keys = new ArrayList<>(repeatsLeftRows ? List.of() : known.keys(join.left()));
        if (inner && matchesAtMostOne(join.left(), join.condition(), known)) {
            keys.addAll(known.keys(join.right()));
        }
        return keys;
    }
}
