package dev.troupe.optimizer.normalize.simplify;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Comparison.Operator;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.IsNull;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.expression.Not;

/**
 * Puts constants on the right, and removes comparisons that say nothing new.
 * <pre>
 * 5 &lt; x      →  x &gt; 5
 * p = FALSE  →  NOT p
 * x = x      →  x IS NOT NULL     in a condition
 * </pre>
 */
public final class SimplifyComparisons implements ExpressionRule {
    @Override
    public Expression apply(Expression expression, Site site) {
        if (!(expression instanceof Comparison(Operator operator, Expression left, Expression right))) {
            return expression;
        }
        if (left instanceof Literal && !(right instanceof Literal)) {
            return ((Comparison) expression).flipped();
        }
        if ((operator == Operator.EQUAL || operator == Operator.NOT_EQUAL)
                && (right.equals(Literal.TRUE) || right.equals(Literal.FALSE))) {
            return (operator == Operator.EQUAL) == right.equals(Literal.TRUE) ? left : new Not(left);
        }
        if (left instanceof ColumnRef && left.equals(right) && site.isCondition()) {
            return switch (operator) {
                case NOT_DISTINCT -> Literal.TRUE;
                case EQUAL, LESS_OR_EQUAL, GREATER_OR_EQUAL -> new Not(new IsNull(left));
                case NOT_EQUAL, LESS, GREATER -> Literal.FALSE;
            };
        }
        return expression;
    }
}
