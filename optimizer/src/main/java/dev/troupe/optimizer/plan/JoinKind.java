package dev.troupe.optimizer.plan;

import dev.troupe.Origin;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import java.util.List;
import java.util.stream.Stream;

/** What a join returns. Rows <i>match</i> where the join's condition is true. */
public sealed interface JoinKind {
    /** The kinds that need no more than a name. */
    enum Simple implements JoinKind {
        INNER,
        LEFT,
        RIGHT,
        FULL,
        /** Left rows with a match. */
        SEMI,
        /** Left rows without a match. */
        ANTI
    }

    /** A left join for a scalar subquery: a left row with two matches is an error, reported at {@code origin}. */
    record Single(Origin origin) implements JoinKind {}

    /**
     * Each left row once, with {@code column} as the three-valued OR of {@code test} over its matches: false if it has
     * none. {@code EXISTS} tests {@code TRUE}, and {@code x IN (SELECT y …)} tests {@code x = y}.
     */
    record Mark(ColumnRef column, Expression test) implements JoinKind {}

    /** Whether each left row comes out at least once, and with its own values. */
    default boolean keepsEveryLeftRow() {
        return this == Simple.LEFT || this instanceof Single || this instanceof Mark;
    }

    default List<ColumnRef> output(List<ColumnRef> left, List<ColumnRef> right) {
        if (this == Simple.SEMI || this == Simple.ANTI) {
            return left;
        }
        return Stream.concat(left.stream(), this instanceof Mark mark ? Stream.of(mark.column()) : right.stream())
                .toList();
    }
}
