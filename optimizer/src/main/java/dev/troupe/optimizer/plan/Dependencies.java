package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.IsNull;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.Primitive;
import java.util.ArrayList;
import java.util.List;

/**
 * The functional dependencies of an operator's rows: rows that agree in some columns agree in others, NULL being equal
 * to NULL. They may run through columns that an operator further down has dropped.
 */
public final class Dependencies {
    private static final Dependencies NONE = new Dependencies(List.of());

    private record Dependency(ColumnSet from, ColumnSet to) {}

    private final List<Dependency> all;

    private Dependencies(List<Dependency> all) {
        this.all = all;
    }

    /** Whether equal values of a type are the same value. Floating-point zeros are not, and so determine nothing. */
    public static boolean hasOneForm(DataType type) {
        return type instanceof DecimalType || (type instanceof Primitive && !type.isFloatingPoint());
    }

    /** Whether the expression has one value for all rows that are equal in the columns that it reads. */
    public static boolean isFunctionOfColumns(Expression expression) {
        return expression instanceof ColumnRef column
                ? hasOneForm(column.type())
                : expression.isDeterministic()
                        && expression.children().stream().allMatch(Dependencies::isFunctionOfColumns);
    }

    /** The columns, and all that they determine. */
    public ColumnSet closure(ColumnSet columns) {
        ColumnSet closure = columns;
        for (boolean grew = true; grew; ) {
            grew = false;
            for (Dependency dependency : all) {
                if (closure.containsAll(dependency.from()) && !closure.containsAll(dependency.to())) {
                    closure = closure.union(dependency.to());
                    grew = true;
                }
            }
        }
        return closure;
    }

    static Dependencies of(Plan plan, PlanProperties known) {
        List<Dependency> all = new ArrayList<>();
        if (plan instanceof Join join) {
            addJoin(join, known, all);
            return new Dependencies(all);
        }
        if (plan instanceof Expand || plan instanceof Union) {
            return NONE;
        }
        if (!plan.inputs().isEmpty()) {
            all.addAll(known.dependencies(
                            plan instanceof Share share
                                    ? share.body()
                                    : plan.inputs().getFirst())
                    .all);
        }
        if (plan instanceof Project project) {
            addDefinitions(project, all);
        } else if (plan instanceof Filter filter) {
            addEqualities(filter.predicate(), all);
        }
        if (!(plan instanceof Project)) {
            known.keys(plan).forEach(key -> all.add(new Dependency(key, known.output(plan))));
        }
        return new Dependencies(all);
    }

    private static void addDefinitions(Project project, List<Dependency> all) {
        for (Assignment assignment : project.assignments()) {
            if (!assignment.isIdentity() && isFunctionOfColumns(assignment.value())) {
                all.add(new Dependency(
                        assignment.value().columns(), assignment.column().columns()));
                if (ExactCasts.strip(assignment.value()) instanceof ColumnRef source) {
                    all.add(new Dependency(assignment.column().columns(), source.columns()));
                }
            }
        }
    }

    private static void addEqualities(Expression predicate, List<Dependency> all) {
        for (Expression conjunct : And.conjuncts(predicate)) {
            if (conjunct instanceof IsNull(ColumnRef column)) {
                all.add(new Dependency(ColumnSet.EMPTY, column.columns()));
            } else if (conjunct instanceof Comparison comparison && UniqueKeys.isEquality(comparison)) {
                for (Comparison each : List.of(comparison, comparison.flipped())) {
                    if (ExactCasts.strip(each.left()) instanceof ColumnRef column
                            && isFunctionOfColumns(each.right())) {
                        all.add(new Dependency(each.right().columns(), column.columns()));
                    }
                }
            }
        }
    }

    private static void addJoin(Join join, PlanProperties known, List<Dependency> all) {
        if (join.kind() == JoinKind.Simple.RIGHT || join.kind() == JoinKind.Simple.FULL) {
            return;
        }
        all.addAll(known.dependencies(join.left()).all);
        List<Dependency> right = known.dependencies(join.right()).all;
        if (join.kind() == JoinKind.Simple.INNER) {
            all.addAll(right);
            addEqualities(join.condition(), all);
        } else if (join.kind() == JoinKind.Simple.LEFT) {
            // A column that only padding makes NULL tells padded rows from the others.
            right.stream()
                    .filter(each -> each.from().intersects(known.notNull(join.right())))
                    .forEach(all::add);
            if (known.matchesAtMostOne(join.right(), join.condition()) && isFunctionOfColumns(join.condition())) {
                ColumnSet matched = known.output(join.right());
                all.add(new Dependency(join.condition().columns().minus(matched), matched));
            }
        }
    }
}
