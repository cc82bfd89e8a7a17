package dev.troupe.optimizer.normalize.pushdown;

import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Tentative;
import dev.troupe.optimizer.normalize.rewrite.Expressions;
import dev.troupe.optimizer.plan.Aggregate;
import dev.troupe.optimizer.plan.Assignment;
import dev.troupe.optimizer.plan.DependentJoin;
import dev.troupe.optimizer.plan.Expand;
import dev.troupe.optimizer.plan.Explode;
import dev.troupe.optimizer.plan.Filter;
import dev.troupe.optimizer.plan.Join;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.optimizer.plan.Limit;
import dev.troupe.optimizer.plan.MapPartitions;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.PlanProperties;
import dev.troupe.optimizer.plan.Project;
import dev.troupe.optimizer.plan.Rows;
import dev.troupe.optimizer.plan.Scan;
import dev.troupe.optimizer.plan.Share;
import dev.troupe.optimizer.plan.SharedRead;
import dev.troupe.optimizer.plan.Sort;
import dev.troupe.optimizer.plan.TopN;
import dev.troupe.optimizer.plan.Union;
import dev.troupe.optimizer.plan.Window;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** The simple conjuncts that hold for all rows of a plan because of the filters and joins within it. */
final class KnownPredicates {
    private final PlanProperties properties;
    private final IdentityHashMap<Plan, List<Expression>> known = new IdentityHashMap<>();

    KnownPredicates(PlanProperties properties) {
        this.properties = properties;
    }

    /** Whether inference has a use for the conjunct: it equates two columns or restricts one, and is safe to copy. */
    static boolean isSimple(Expression conjunct) {
        return equatesColumns(conjunct)
                || (conjunct.columns().size() == 1 && !(conjunct instanceof Tentative) && Expressions.isSafe(conjunct));
    }

    static boolean equatesColumns(Expression conjunct) {
        return conjunct instanceof Comparison(var operator, ColumnRef _, ColumnRef _)
                && operator == Comparison.Operator.EQUAL;
    }

    List<Expression> of(Plan plan) {
        List<Expression> conjuncts = known.get(plan);
        if (conjuncts == null) {
            conjuncts = derive(plan);
            known.put(plan, conjuncts);
        }
        return conjuncts;
    }

    private List<Expression> derive(Plan plan) {
        return switch (plan) {
            case Scan _, Rows _, SharedRead _, Expand _, MapPartitions _, Union _ -> List.of();
            case Filter filter -> visible(Expressions.concat(of(filter.input()), simple(filter.predicate())), plan);
            case Explode _, Window _, Sort _, TopN _, Limit _, Share _ ->
                of(plan.inputs().getLast());
            case Aggregate aggregate -> aggregate.keys().isEmpty() ? List.of() : visible(of(aggregate.input()), plan);
            case Project project -> renamed(of(project.input()), project);
            case Join join
            when join.kind() == JoinKind.Simple.INNER ->
                visible(
                        Expressions.concat(
                                Expressions.concat(of(join.left()), of(join.right())), simple(join.condition())),
                        plan);
            case Join join ->
                join.kind() == JoinKind.Simple.RIGHT || join.kind() == JoinKind.Simple.FULL
                        ? List.of()
                        : of(join.left());
            case DependentJoin join -> of(join.left());
        };
    }

    private List<Expression> renamed(List<Expression> conjuncts, Project project) {
        if (conjuncts.isEmpty()) {
            return conjuncts;
        }
        Map<ColumnRef, ColumnRef> names = new HashMap<>();
        for (Assignment assignment : project.assignments()) {
            if (assignment.value() instanceof ColumnRef source) {
                names.putIfAbsent(source, assignment.column());
            }
        }
        return visible(
                conjuncts.stream().map(conjunct -> conjunct.substitute(names)).toList(), project);
    }

    private List<Expression> visible(List<Expression> conjuncts, Plan plan) {
        ColumnSet output = properties.output(plan);
        return conjuncts.stream()
                .filter(conjunct -> output.containsAll(conjunct.columns()))
                .toList();
    }

    private static List<Expression> simple(Expression predicate) {
        return And.conjuncts(predicate).stream()
                .filter(KnownPredicates::isSimple)
                .toList();
    }
}
