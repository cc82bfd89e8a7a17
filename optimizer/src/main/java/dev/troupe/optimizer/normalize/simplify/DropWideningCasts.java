package dev.troupe.optimizer.normalize.simplify;

import dev.troupe.columnar.expression.Cast;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.optimizer.plan.ExactCasts;
import dev.troupe.types.DataType;

/**
 * Compares two widened values in the narrowest type that one of them has, so that a join key can be a plain column.
 * <pre>CAST(i AS BIGINT) = CAST(s AS BIGINT)  →  i = CAST(s AS INT)</pre>
 */
public final class DropWideningCasts implements ExpressionRule {
    @Override
    public Expression apply(Expression expression, Site site) {
        if (!(expression instanceof Comparison(var operator, Cast wideLeft, Cast wideRight))) {
            return expression;
        }
        Expression left = ExactCasts.strip(wideLeft);
        Expression right = ExactCasts.strip(wideRight);
        if (left.equals(wideLeft) || right.equals(wideRight)) {
            return expression;
        }
        if (ExactCasts.isExact(right.type(), left.type())) {
            return new Comparison(operator, left, recast(wideRight, right, left.type()));
        }
        if (ExactCasts.isExact(left.type(), right.type())) {
            return new Comparison(operator, recast(wideLeft, left, right.type()), right);
        }
        return expression;
    }

    private static Expression recast(Cast cast, Expression value, DataType type) {
        return value.type().equals(type) ? value : new Cast(value, type, false, cast.zone(), cast.origin());
    }
}
