package dev.troupe.optimizer.plan;

import dev.troupe.columnar.aggregate.AggregateLibrary;
import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Expression;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Derives the output columns of an operator that never hold NULL. */
final class NotNullColumns {
    private NotNullColumns() {}

    static ColumnSet of(Plan plan, PlanProperties known) {
        return switch (plan) {
            case Scan scan ->
                where(
                        scan.output(),
                        i -> !scan.table()
                                .schema()
                                .field(scan.ordinals().get(i))
                                .nullable());
            case Rows rows -> inEveryRow(rows.output(), rows.rows(), ColumnSet.EMPTY);
            case SharedRead _, MapPartitions _ -> ColumnSet.EMPTY;
            case Filter filter -> known.notNull(filter.input()).union(rejected(filter.predicate(), plan, known));
            case Project project ->
                inEveryRow(project.output(), List.of(Plans.expressions(project)), known.notNull(project.input()));
            case Explode explode -> known.notNull(explode.input());
            case Expand expand -> inEveryRow(expand.output(), expand.projections(), known.notNull(expand.input()));
            case Window window ->
                known.notNull(window.input())
                        .union(where(
                                window.results(),
                                i -> window.calls().get(i).function() instanceof WindowFunction.Rank));
            case Aggregate aggregate -> aggregate(aggregate, known.notNull(aggregate.input()));
            case Join join -> join(join, join.kind(), join.condition(), known);
            case DependentJoin join -> join(join, join.kind(), join.condition(), known);
            case Union union ->
                where(
                        union.output(),
                        i -> IntStream.range(0, union.branches().size())
                                .allMatch(branch -> known.notNull(
                                                union.branches().get(branch))
                                        .contains(union.sources().get(branch).get(i))));
            case Sort _, TopN _, Limit _, Share _ -> known.notNull(plan.inputs().getLast());
        };
    }

    private static ColumnSet aggregate(Aggregate aggregate, ColumnSet input) {
        List<ColumnRef> counts = aggregate.aggregations().stream()
                .filter(aggregation ->
                        !AggregateLibrary.emptyResult(aggregation.call()).isNull())
                .map(Aggregation::column)
                .toList();
        return input.intersect(ColumnSet.of(aggregate.keys())).union(ColumnSet.of(counts));
    }

    private static ColumnSet join(Plan join, JoinKind kind, Expression condition, PlanProperties known) {
        ColumnSet left = known.notNull(join.inputs().getFirst());
        ColumnSet right = known.notNull(join.inputs().getLast());
        return switch (kind) {
            case JoinKind.Single _ -> left;
            case JoinKind.Mark(ColumnRef column, Expression test) ->
                Nulls.isNeverNull(test, left.union(right)::contains) ? left.union(column.columns()) : left;
            case JoinKind.Simple simple ->
                switch (simple) {
                    case INNER -> left.union(right).union(rejected(condition, join, known));
                    case SEMI -> left.union(rejected(condition, join, known));
                    case LEFT, ANTI -> left;
                    case RIGHT -> right;
                    case FULL -> ColumnSet.EMPTY;
                };
        };
    }

    private static ColumnSet rejected(Expression predicate, Plan plan, PlanProperties known) {
        return Nulls.rejectedBy(And.conjuncts(predicate)).intersect(known.output(plan));
    }

    private static ColumnSet inEveryRow(List<ColumnRef> columns, List<List<Expression>> rows, ColumnSet input) {
        return where(columns, i -> rows.stream().allMatch(row -> Nulls.isNeverNull(row.get(i), input::contains)));
    }

    private static ColumnSet where(List<ColumnRef> columns, IntPredicate position) {
        return ColumnSet.of(IntStream.range(0, columns.size())
                .filter(position)
                .mapToObj(columns::get)
                .toList());
    }
}
