package dev.troupe.optimizer.normalize.rule;

import dev.troupe.columnar.aggregate.AggregateLibrary;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.optimizer.normalize.rewrite.Context;
import dev.troupe.optimizer.normalize.rewrite.Rule;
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
import dev.troupe.optimizer.plan.Project;
import dev.troupe.optimizer.plan.Rows;
import dev.troupe.optimizer.plan.Scan;
import dev.troupe.optimizer.plan.Share;
import dev.troupe.optimizer.plan.SharedRead;
import dev.troupe.optimizer.plan.Sort;
import dev.troupe.optimizer.plan.TopN;
import dev.troupe.optimizer.plan.Union;
import dev.troupe.optimizer.plan.Window;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Removes the work on inputs that have no rows, and on those of which no row is wanted.
 * <pre>
 * Join(a, Filter(FALSE, b))      →  Rows[]
 * LeftJoin(a, Rows[])            →  Project(NULLs, a)
 * Aggregate(count(*), Rows[])    →  Rows[0]
 * </pre>
 */
public final class RemoveEmptyInputs implements Rule {
    @Override
    public Plan apply(Plan plan, Context context) {
        return switch (plan) {
            case Scan _, Rows _, SharedRead _ -> plan;
            case Filter filter when filter.predicate().equals(Literal.FALSE) -> none(plan);
            case Limit limit when limit.count() == 0 -> none(plan);
            case Aggregate aggregate
            when aggregate.keys().isEmpty() && isEmpty(aggregate.input()) ->
                new Rows(
                        plan.output(),
                        List.of(aggregate.aggregations().stream()
                                .<Expression>map(each -> AggregateLibrary.emptyResult(each.call()))
                                .toList()));
            case Filter _,
                    Project _,
                    Expand _,
                    Explode _,
                    Aggregate _,
                    Window _,
                    MapPartitions _,
                    Sort _,
                    TopN _,
                    Limit _,
                    Share _ -> isEmpty(plan.inputs().getLast()) ? none(plan) : plan;
            case Join join -> join(join, join.kind(), join.condition());
            case DependentJoin join -> join(join, join.kind(), join.condition());
            case Union union -> union(union);
        };
    }

    private static Plan join(Plan join, JoinKind kind, Expression condition) {
        Plan left = join.inputs().getFirst();
        Plan right = join.inputs().getLast();
        if (isEmpty(left)) {
            return kind == JoinKind.Simple.RIGHT || kind == JoinKind.Simple.FULL ? pad(right, left) : none(join);
        }
        boolean noMatches = isEmpty(right) || (condition.equals(Literal.FALSE) && kind != JoinKind.Simple.FULL);
        if (!noMatches) {
            return join;
        }
        return switch (kind) {
            case JoinKind.Single _ -> pad(left, right);
            case JoinKind.Mark mark -> Project.extend(left, List.of(new Assignment(mark.column(), Literal.FALSE)));
            case JoinKind.Simple simple ->
                switch (simple) {
                    case INNER, SEMI -> none(join);
                    case LEFT, FULL -> pad(left, right);
                    case RIGHT -> pad(right, left);
                    case ANTI -> left;
                };
        };
    }

    private static Plan union(Union union) {
        int[] kept = IntStream.range(0, union.branches().size())
                .filter(i -> !isEmpty(union.branches().get(i)))
                .toArray();
        if (kept.length == 0) {
            return none(union);
        }
        if (kept.length == 1) {
            return new Project(
                    union.branches().get(kept[0]),
                    Assignment.zip(union.output(), union.sources().get(kept[0])));
        }
        return kept.length == union.branches().size()
                ? union
                : new Union(
                        IntStream.of(kept).mapToObj(union.branches()::get).toList(),
                        union.output(),
                        IntStream.of(kept).mapToObj(union.sources()::get).toList());
    }

    private static Plan pad(Plan rows, Plan missing) {
        return Project.extend(
                rows,
                missing.output().stream()
                        .map(column -> new Assignment(column, Literal.nullOf(column.type())))
                        .toList());
    }

    private static Plan none(Plan plan) {
        return Rows.none(plan.output());
    }

    private static boolean isEmpty(Plan plan) {
        return plan instanceof Rows rows && rows.rows().isEmpty();
    }
}
