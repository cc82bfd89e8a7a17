package dev.troupe.optimizer.stats;

import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Case;
import dev.troupe.columnar.expression.Cast;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.types.Primitive;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * What is expected of a relation. A column is estimated when someone asks about it, since few of them ever decide a
 * plan. Estimates guide plans and never decide answers.
 */
public final class Estimate {
    /** Keeps products of row counts, and the costs that follow from them, finite. */
    private static final double MOST_ROWS = 1e100;

    private final double rows;
    private final ColumnSet columns;
    private final Function<ColumnRef, ColumnEstimate> derivation;
    private final Predicate<Expression> counted;
    private final Map<ColumnRef, ColumnEstimate> known = new HashMap<>();

    /** {@code counted} tells the predicates whose {@link Tentative} copies have already reduced {@code rows}. */
    Estimate(
            double rows,
            ColumnSet columns,
            Function<ColumnRef, ColumnEstimate> derivation,
            Predicate<Expression> counted) {
        this.rows = Math.clamp(rows, 1, MOST_ROWS);
        this.columns = columns;
        this.derivation = derivation;
        this.counted = counted;
    }

    /** At least 1. */
    public double rows() {
        return rows;
    }

    /** The average size of a column's values. */
    public double bytes(ColumnRef column) {
        return Lane.of(column.type()) == Lane.BYTES ? column(column).bytes() : Long.BYTES;
    }

    ColumnSet columns() {
        return columns;
    }

    boolean hasCounted(Expression predicate) {
        return counted.test(predicate);
    }

    ColumnEstimate column(ColumnRef column) {
        ColumnEstimate estimate = known.get(column);
        if (estimate == null) {
            estimate = derivation.apply(column).atMost(rows);
            known.put(column, estimate);
        }
        return estimate;
    }

    /** The values that an expression takes over these rows. */
    ColumnEstimate values(Expression expression) {
        if (expression instanceof ColumnRef column) {
            return column(column);
        }
        return switch (expression) {
            case Literal literal -> ColumnEstimate.of(literal);
            case Cast cast
            when cast.type().isNumeric() && cast.value().type().isNumeric() ->
                values(cast.value()).converted();
            case Case choice -> {
                List<ColumnEstimate> results = new ArrayList<>(List.of(values(choice.otherwise())));
                choice.branches().forEach(branch -> results.add(values(branch.result())));
                yield ColumnEstimate.ofAny(results).atMost(rows);
            }
            case Call call
            when call.function().equals("year") -> years(call.arguments().getFirst());
            default -> ColumnEstimate.unknown(expression.type() == Primitive.BOOLEAN ? 2 : combinations(expression));
        };
    }

    private ColumnEstimate years(Expression date) {
        ColumnEstimate days = values(date);
        boolean bounded = date.type() == Primitive.DATE && days.isBounded();
        return ColumnEstimate.unknown(Math.min(days.distinct(), bounded ? days.span() / 365 + 1 : 100));
    }

    private double combinations(Expression expression) {
        double combinations = expression instanceof Call call && !call.traits().deterministic() ? rows : 1;
        for (Expression operand : expression.children()) {
            combinations = Math.min(rows, combinations * values(operand).distinct());
        }
        return combinations;
    }
}
