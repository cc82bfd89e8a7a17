package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.ExpressionText;
import dev.troupe.columnar.expression.Literal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** What a window computes for each row. */
public sealed interface WindowFunction {
    /** The ways to number the rows of a partition. */
    enum Numbering {
        ROW_NUMBER,
        RANK,
        DENSE_RANK,
        PERCENT_RANK,
        CUME_DIST;

        /** Whether it is a count from 1 that no later row has a bearing on. */
        public boolean countsFromTheTop() {
            return this == ROW_NUMBER || this == RANK || this == DENSE_RANK;
        }
    }

    /**
     * The row's place in its partition.
     *
     * @param most a filter above discards the rows with a greater number, so the window may leave them out
     */
    record Rank(Numbering numbering, long most) implements WindowFunction {
        public Rank(Numbering numbering) {
            this(numbering, Long.MAX_VALUE);
        }

        public boolean isLimited() {
            return most != Long.MAX_VALUE;
        }
    }

    /** The row's bucket, from 1, when its partition is cut into this many of even size. */
    record Ntile(int buckets) implements WindowFunction {}

    /**
     * The value at one row of the frame, or NULL if there is no such row. It is also {@code lead} and {@code lag}.
     *
     * @param position counts from 1 at the start of the frame, or from -1 at its end
     * @param counted which rows have a position
     */
    record Nth(Expression value, int position, Expression counted, Frame frame) implements WindowFunction {}

    /** An aggregate of the rows of the frame. It is never {@code DISTINCT}. */
    record Aggregated(AggregateCall call, Frame frame) implements WindowFunction {}

    default List<Expression> expressions() {
        List<Expression> all = new ArrayList<>();
        mapExpressions(expression -> {
            all.add(expression);
            return expression;
        });
        return all;
    }

    default WindowFunction mapExpressions(UnaryOperator<Expression> rewrite) {
        return switch (this) {
            case Rank _, Ntile _ -> this;
            case Nth nth ->
                new Nth(
                        rewrite.apply(nth.value()),
                        nth.position(),
                        rewrite.apply(nth.counted()),
                        nth.frame().mapExpressions(rewrite));
            case Aggregated(AggregateCall call, Frame frame) ->
                new Aggregated(call.mapExpressions(rewrite), frame.mapExpressions(rewrite));
        };
    }

    /** The function as plans show it. */
    default String text(Function<ColumnRef, String> names) {
        return switch (this) {
            case Rank rank ->
                rank.numbering().name().toLowerCase(Locale.ROOT) + "()"
                        + (rank.isLimited() ? " top " + rank.most() : "");
            case Ntile(int buckets) -> "ntile(" + buckets + ")";
            case Nth(Expression value, int position, Expression counted, Frame frame) ->
                "nth_value(" + ExpressionText.of(value, names) + ", " + position + ")"
                        + (counted.equals(Literal.TRUE) ? "" : " where " + ExpressionText.of(counted, names))
                        + frame.text(names);
            case Aggregated(AggregateCall call, Frame frame) -> ExpressionText.of(call, names) + frame.text(names);
        };
    }
}
