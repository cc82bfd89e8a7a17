package dev.troupe.optimizer.cost;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.optimizer.memo.Choice;
import dev.troupe.optimizer.memo.Equivalences;
import dev.troupe.optimizer.memo.Group;
import dev.troupe.optimizer.memo.Logical;
import dev.troupe.optimizer.memo.Step;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.JoinKind;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a dynamic filter may start, and how it travels down to scans.
 *
 * <p>The join at which it starts ignores every row whose key is NULL or outside the filter. So it may pass into an input
 * if dropping such rows there changes, adds or removes only rows whose key is NULL or outside the filter.
 */
public final class FilterPaths {
    /** A filter that lets more rows through than this is not worth testing. */
    private static final double MOST_PASSING = 0.5;

    private FilterPaths() {}

    /** The probe side's column that the join can filter by one of its keys, if any. */
    public static @Nullable ColumnRef start(Step.Join step, int key) {
        JoinKind kind = step.join().kind();
        Operator.JoinKey equality = step.join().keys().get(key);
        return !equality.nullSafe()
                        && !keepsUnmatched(kind, step.probe())
                        && Equivalences.unwidened(side(equality, step.probe())) instanceof ColumnRef column
                ? column
                : null;
    }

    /** The share of probe rows that a key's filter lets through, or 1 if it is not worth having. */
    public static double passRate(Step.Join step, int key, Choice build) {
        double rate = step.join().estimate().matchRate(key, step.buildLeft(), build.rows());
        return rate <= MOST_PASSING ? rate : 1;
    }

    /** The column of an input to which a filter on a column of {@code plan} passes, if any. */
    public static @Nullable ColumnRef into(Choice plan, int input, ColumnRef column) {
        Group below = plan.inputs().get(input).group();
        return switch (plan.step()) {
            case Step.Join step -> intoJoin(step.join(), plan.group(), below, input, column);
            case Step.Run(Operator operator) ->
                plan.group().isSealed() ? null : into(operator, plan.group(), below, input, column);
            case Step.Exchange _ -> below.find(column, plan.group());
            // Other readers of a shared result may need the rows.
            case Step.Read _, Step.Reuse _ -> null;
        };
    }

    /**
     * Whether dropping rows of an input can make the plan return rows that it otherwise would not: a group's wrong total,
     * or a row that has lost its match. The join above discards those, but nothing on the way may fail on them.
     */
    public static boolean invents(Choice plan, int input) {
        return plan.step() instanceof Step.Join step
                ? keepsUnmatched(step.join().kind(), 1 - input)
                : plan.step() instanceof Step.Run(Operator operator)
                        && (operator instanceof Operator.HashAggregate
                                || operator instanceof Operator.GroupingSets
                                || operator instanceof Operator.TopN
                                || operator instanceof Operator.Window);
    }

    private static boolean keepsUnmatched(JoinKind kind, int input) {
        return kind == JoinKind.Simple.FULL
                || (input == 0 && kind != JoinKind.Simple.INNER && kind != JoinKind.Simple.SEMI);
    }

    private static @Nullable ColumnRef intoJoin(
            Logical.Join join, Group group, Group below, int input, ColumnRef column) {
        // Without some of a row's matches, a single join would miss that there are too many.
        boolean countsMatches = input == 1 && join.kind() instanceof JoinKind.Single;
        ColumnRef own = countsMatches ? null : below.find(column, group);
        if (own != null || join.kind() == JoinKind.Simple.INNER) {
            return own;
        }
        for (Operator.JoinKey key : join.keys()) {
            if (group.equivalences().areEqual(side(key, 1 - input), column)
                    && Equivalences.unwidened(side(key, input)) instanceof ColumnRef partner) {
                return partner;
            }
        }
        return null;
    }

    private static @Nullable ColumnRef into(Operator operator, Group group, Group below, int input, ColumnRef column) {
        return switch (operator) {
            case Operator.Filter _, Operator.Project _, Operator.Sort _, Operator.HashAggregate _ ->
                below.find(column, group);
            case Operator.TopN top -> top.partitionBy().contains(column) ? column : null;
            case Operator.Window window -> window.partitionBy().contains(column) ? column : null;
            case Operator.UnionAll union ->
                union.sources().get(input).get(union.columns().indexOf(column));
            case Operator.Explode explode -> column.equals(explode.element()) ? null : below.find(column, group);
            case Operator.Expand expand ->
                intoProjections(expand.projections(), expand.columns().indexOf(column));
            case Operator.GroupingSets sets ->
                sets.keys().contains(column)
                        ? intoProjections(sets.sets(), sets.keys().indexOf(column))
                        : null;
            case Operator.Limit _,
                    Operator.MapPartitions _,
                    Operator.Constants _,
                    Operator.TableScan _,
                    Operator.ExchangeRead _,
                    Operator.HashJoin _,
                    Operator.Write _ -> null;
        };
    }

    private static @Nullable ColumnRef intoProjections(List<List<Expression>> projections, int position) {
        Set<Expression> values = new HashSet<>();
        projections.forEach(projection -> values.add(projection.get(position)));
        values.removeIf(value -> value instanceof Literal literal && literal.isNull());
        return values.size() == 1 && values.iterator().next() instanceof ColumnRef source ? source : null;
    }

    private static Expression side(Operator.JoinKey key, int input) {
        return input == 0 ? key.left() : key.right();
    }
}
